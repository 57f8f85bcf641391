// Package quoridor draws Quoridor. The cursor is a move to preview.
package quoridor

import (
	"cmp"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/render"
)

// Painter implements render.Painter.
type Painter struct{}

const (
	step  = 73 // from square to square
	gap   = 13
	side  = step - gap
	shift = 12 // room for the rows' numbers
	half  = quoridor.Size * step / 2
)

// spot returns the middle of a square, or with a corner of 1 its upper right corner.
func spot(s *render.Scene, square quoridor.Square, corner int) (x, y int) {
	x, y = s.Spot((square.File()-4)*step+corner*step/2, (4-square.Row())*step-corner*step/2)
	return x + shift, y - 2
}

func drawSquare(c render.Canvas, s *render.Scene, square quoridor.Square, ink render.Ink) {
	x, y := spot(s, square, 0)
	c.Draw(render.Box{W: side, H: side, Round: 8}, x-side/2, y-side/2, ink)
}

func drawGround(c render.Canvas, s *render.Scene) {
	c.Draw(render.Box{W: render.Width - 16, H: render.Height - 2*render.Bar, Round: 14}, 8, render.Bar, render.Panel)
	for square := range quoridor.Square(quoridor.Size * quoridor.Size) {
		drawSquare(c, s, square, render.Slate)
	}
	label := render.Label{Size: 26, Ink: render.Mist}
	for i := range quoridor.Square(quoridor.Size) {
		diagonal := i * (quoridor.Size + 1)
		x, y := spot(s, diagonal, 0)
		label.Draw(c, diagonal.String()[:1], x, render.Height/2+half+8)
		label.Draw(c, diagonal.String()[1:], 29, y)
	}
}

func fenceBox(f quoridor.Fence, step, gap, grown int) render.Box {
	box := render.Box{W: 2*step - gap + 2*grown, H: gap + 2*grown, Round: gap/2 + grown}
	if f.Upright() {
		box.W, box.H = box.H, box.W
	}
	return box
}

func drawFence(c render.Canvas, s *render.Scene, f quoridor.Fence, grown int, ink render.Ink) {
	x, y := spot(s, f.Square(), 1)
	box := fenceBox(f, step, gap, grown)
	c.Draw(box, x-box.W/2, y-box.H/2, ink)
}

// Paint implements render.Painter.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state := s.Match.State.(*quoridor.State)
	c.Backdrop("quoridor "+strconv.FormatBool(s.Flipped), func(c render.Canvas) { drawGround(c, s) })
	s.DrawBars(c, [2]int{int(state.Stock[0]), int(state.Stock[1])})
	for seat, shirt := range s.Shirts {
		for file := range quoridor.Square(quoridor.Size) { // the row that the seat heads for
			drawSquare(c, s, file+quoridor.Square(1-seat)*72, render.Mix(render.Slate, shirt.Bright(), 32))
		}
		for i := range int(state.Stock[seat]) {
			x, y := s.Spot((1-2*seat)*(i*62-290), (1-2*seat)*(half+38))
			c.Draw(render.Box{W: 52, H: 10, Round: 5}, x-26, y-5, shirt.Bright())
		}
	}
	for i, placed := range state.Placed {
		if i == len(state.Placed)-1 && state.Last.IsFence {
			drawFence(c, s, placed.Fence, 6, render.Chalk)
			drawFence(c, s, placed.Fence, 3, render.Night)
		}
		drawFence(c, s, placed.Fence, 0, s.Shirts[placed.By].Bright())
	}
	drawPawns(c, s, state)
	if preview, err := quoridor.ParseAction(cmp.Or(s.Cursor, string(cmp.Or(s.Hint...)))); err == nil && preview.IsFence {
		drawFence(c, s, preview.Fence, 6, render.Good)
		drawFence(c, s, preview.Fence, 0, render.Night)
	} else if err == nil {
		x, y := spot(s, preview.To, 0)
		c.Draw(render.Ring{Radius: 25, Width: 9}, x, y, render.Good)
	}
	s.DrawEnding(c, "", render.Height/2)
}

func drawPawns(c render.Canvas, s *render.Scene, state *quoridor.State) {
	if last := state.Last; last != nil && !last.IsFence {
		x, y := spot(s, state.From, 0)
		toX, toY := spot(s, last.To, 0)
		ink := render.Mix(render.Slate, s.Shirts[state.Mover.Other()].Bright(), 55)
		c.Draw(render.Line{DX: toX - x, DY: toY - y, Width: 8}, x, y, ink)
		c.Draw(render.Disc(11), x, y, ink)
	}
	if s.Match.Status == game.Running {
		for _, to := range state.PawnMoves(nil) {
			x, y := spot(s, to, 0)
			c.Draw(render.Ring{Radius: 12, Width: 5}, x, y, s.Shirts[state.Mover].Bright())
		}
	}
	for seat, pawn := range state.Pawns {
		x, y := spot(s, pawn, 0)
		c.Draw(render.Disc(29), x, y, render.Night)
		c.Draw(render.Disc(26), x, y, s.Shirts[seat].Bright())
		heading := 180
		if game.Seat(seat) == s.Bottom() {
			heading = 0
		}
		c.Draw(render.Polygon{Corners: 3, Radius: 15, Degrees: heading}, x, y, render.Night)
	}
}

// Describe implements render.Painter.
func (Painter) Describe(s *render.Scene) string {
	state := s.Match.State.(*quoridor.State)
	var sentences, fences []string
	for seat, pawn := range state.Pawns {
		sentences = append(sentences, s.Language.N("quoridor.alt", int(state.Stock[seat]),
			"Name", s.Name(game.Seat(seat)), "Square", pawn.String(), "Row", "91"[seat:seat+1]))
	}
	for _, placed := range state.Placed {
		fences = append(fences, placed.String())
	}
	if len(fences) > 0 {
		sentences = append(sentences, s.Language.T("quoridor.alt-fences", "Fences", strings.Join(fences, ", ")))
	}
	return strings.Join(sentences, " ")
}
