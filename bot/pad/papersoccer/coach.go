package papersoccer

import (
	"kickabout/bot/pad/lesson"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

// Lessons implements lesson.Pad.
func (Pad) Lessons() lesson.Style {
	return lesson.Style{
		Painter: drawing.Painter{}, PaintMistake: drawing.Mistake,
		Spell: func(s *render.Scene, moves []game.Move) string { return drawing.Spell(s, papersoccer.Steps(moves)) },
	}
}
