package quoridor

import (
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/render/sketch"
	"kickabout/render/theme"
)

// Miniature implements sketch.Sketcher.
func (Sketcher) Miniature(position game.State, shirts []theme.Shirt) sketch.Miniature {
	const square, side = 10, 10 * quoridor.Size
	state := position.(*quoridor.State)
	middle := func(name string) (x, y int) { return square * (int(name[0]) - 'e'), square * ('5' - int(name[1])) }
	m := sketch.NewMiniature(side+square, theme.Panel)
	m.Fill(theme.Slate, -side/2, -side/2, side, side)
	for seat, y := range []int{-side / 2, side/2 - square} {
		m.Fill(theme.Mix(theme.Slate, shirts[seat].Bright(), 35), -side/2, y, side, square)
	}
	for at := -side / 2; at <= side/2; at += square {
		m.Line(theme.Panel, 2, at, -side/2, 0, side)
		m.Line(theme.Panel, 2, -side/2, at, side, 0)
	}
	for _, placed := range state.Placed {
		x, y := middle(placed.String())
		dx, dy := 0, square-2
		if strings.HasSuffix(placed.String(), "h") {
			dx, dy = dy, dx
		}
		m.Line(shirts[placed.By].Bright(), 3, x+square/2-dx, y-square/2-dy, 2*dx, 2*dy)
	}
	for seat, pawn := range state.Pawns {
		x, y := middle(pawn.String())
		m.Disc(theme.Night, 12, x, y)
		m.Disc(shirts[seat].Bright(), 9, x, y)
	}
	return m
}
