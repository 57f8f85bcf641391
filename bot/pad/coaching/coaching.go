// Package coaching lays out hints, reviews and puzzles for any game whose pad can show them.
package coaching

import (
	"slices"
	"strings"

	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
)

// Pad is a pad whose game has a tutor.
type Pad interface {
	pad.Pad
	Coaching() Style
}

// Style is what is particular to a game.
type Style struct {
	Painter render.Painter
	// Spell writes a turn as it looks in a scene.
	Spell func(*render.Scene, []game.Move) string
	// PaintMistake draws a mistake with the better turn, under the review's plot. Before is the position in which its mover chose.
	PaintMistake func(c render.Canvas, s *render.Scene, before game.State, m tutor.Mistake)
}

func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
