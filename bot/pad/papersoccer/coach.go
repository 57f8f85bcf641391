package papersoccer

import (
	"kickabout/bot/pad/lesson"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/tutor"
	teaching "kickabout/game/tutor/papersoccer"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

func steps(moves []game.Move) (all pitch.Steps) {
	for _, move := range moves {
		step, _ := pitch.ParseDigits(string(move)) // the tutor wrote it
		all = append(all, step...)
	}
	return all
}

// Lessons implements lesson.Pad.
func (p Pad) Lessons() lesson.Style {
	return lesson.Style{
		Painter: drawing.Painter{}, Coach: p.Rules, Book: func() *tutor.Book { return teaching.Book(p.Rules) },
		Spell: func(s *render.Scene, moves []game.Move) string { return drawing.Spell(s, steps(moves)) },
		PaintMistake: func(c render.Canvas, s *render.Scene, r *tutor.Review, m tutor.Mistake, turns []int) {
			drawing.Review(c, s, &coach.Review{
				Chances: r.Chances, Turn: m.Turn, Mistakes: turns,
				Before: m.Before.(*papersoccer.State), Played: steps(m.Played), Better: steps(m.Better),
			})
		},
	}
}
