package quoridor

import (
	"kickabout/bot/pad/lesson"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/tutor"
	"kickabout/render"
	drawing "kickabout/render/quoridor"
)

// Lessons implements lesson.Pad.
func (Pad) Lessons() lesson.Style {
	return lesson.Style{
		Painter: drawing.Painter{},
		Spell:   func(_ *render.Scene, moves []game.Move) string { return string(moves[0]) },
		PaintMistake: func(c render.Canvas, s *render.Scene, r *tutor.Review, m tutor.Mistake, turns []int) {
			render.Blank(c)
			s.DrawChances(c, r.Chances, m.Turn, turns)
			drawing.Mistake(c, s, m.Before.(*quoridor.State), m.Played[0], m.Better[0])
		},
	}
}
