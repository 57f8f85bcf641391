// Package quoridor draws Quoridor. The cursor is a move to preview.
package quoridor

import (
	"cmp"
	"strconv"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/tutor"
	"kickabout/render"
	quoridorsketch "kickabout/render/sketch/quoridor"
	"kickabout/render/theme"
)

// Painter implements render.Painter.
type Painter struct{ quoridorsketch.Sketcher }

// grid is the board, placed in a picture.
type grid struct {
	render.Canvas
	*render.Scene
	step, gap, round int // from square to square, between two squares, and at a square's corners
	dx, dy           int // from the middle of the board's part
}

const (
	step = 68
	half = quoridor.Size * step / 2
)

// fullGrid is off centre, to leave room for the rows' numbers. Above it are only the fences in stock,
// which the strips count too, because a pad of four rows pushes that part off a phone's screen.
func fullGrid(c render.Canvas, s *render.Scene) grid {
	return grid{Canvas: c, Scene: s, step: step, gap: 12, round: 8, dx: 12, dy: 36}
}

// spot returns the middle of a square, or with a corner of 1 its upper right corner.
func (g grid) spot(square quoridor.Square, corner int) (x, y int) {
	x, y = g.Spot((square.File()-4)*g.step+corner*g.step/2, (4-square.Row())*g.step-corner*g.step/2)
	return x + g.dx, y + g.dy
}

func (g grid) drawOn(square quoridor.Square, shape render.Shape, ink theme.Ink) {
	x, y := g.spot(square, 0)
	g.Draw(shape, x, y, ink)
}

func (g grid) drawSquare(square quoridor.Square, ink theme.Ink) {
	x, y := g.spot(square, 0)
	side := g.step - g.gap
	g.Draw(render.Box{W: side, H: side, Round: g.round}, x-side/2, y-side/2, ink)
}

func (g grid) drawFence(f quoridor.Fence, grown int, ink theme.Ink) {
	box := render.Box{W: 2*g.step - g.gap + 2*grown, H: g.gap + 2*grown, Round: g.gap/2 + grown}
	if f.Upright() {
		box.W, box.H = box.H, box.W
	}
	x, y := g.spot(f.Square(), 1)
	g.Draw(box, x-box.W/2, y-box.H/2, ink)
}

func (g grid) drawGround() {
	g.Draw(render.Box{W: render.Width - 16, H: render.Ground, Round: 14}, 8, 0, theme.Panel)
	for square := range quoridor.Square(quoridor.Size * quoridor.Size) {
		g.drawSquare(square, theme.Slate)
	}
	label := render.Label{Size: 26, Ink: theme.Mist}
	for i := range quoridor.Square(quoridor.Size) {
		diagonal := i * (quoridor.Size + 1)
		x, y := g.spot(diagonal, 0)
		label.Draw(g, diagonal.String()[:1], x, render.Middle+g.dy+half+14)
		label.Draw(g, diagonal.String()[1:], render.Width/2+g.dx-half-16, y)
	}
}

// Paint implements render.Painter.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state, g := s.Match.State.(*quoridor.State), fullGrid(c, s)
	c.Backdrop("quoridor "+strconv.FormatBool(s.Flipped), func(c render.Canvas) { fullGrid(c, s).drawGround() })
	s.DrawBars(c, [2]int{int(state.Stock[0]), int(state.Stock[1])})
	for seat, shirt := range s.Shirts {
		for file := range quoridor.Square(quoridor.Size) { // the row that the seat heads for
			g.drawSquare(file+quoridor.Square(1-seat)*72, theme.Mix(theme.Slate, shirt.Bright(), 32))
		}
		y := 44 // in the order of the players' strips
		if game.Seat(seat) == s.Bottom() {
			y = 72
		}
		for i := range int(state.Stock[seat]) {
			c.Draw(render.Box{W: 51, H: 10, Round: 5}, 72+61*i, y, shirt.Bright())
		}
	}
	for i, placed := range state.Placed {
		if i == len(state.Placed)-1 && state.Last.IsFence {
			g.drawFence(placed.Fence, 6, theme.Chalk)
			g.drawFence(placed.Fence, 3, theme.Night)
		}
		g.drawFence(placed.Fence, 0, s.Shirts[placed.By].Bright())
	}
	g.drawPawns(state)
	hint := string(cmp.Or(s.Hint...))
	g.drawPreview(hint, theme.Good)
	if hint == "" {
		g.drawPreview(s.Cursor, theme.Good)
	} else if s.Cursor != hint { // green is the hint's
		g.drawPreview(s.Cursor, theme.Chalk)
	}
	s.DrawEnding(c, "", render.Middle)
}

// drawPreview outlines a move, if the text is one.
func (g grid) drawPreview(move string, ink theme.Ink) {
	switch action, err := quoridor.ParseAction(move); {
	case err != nil:
	case action.IsFence:
		g.drawFence(action.Fence, 6, ink)
		g.drawFence(action.Fence, 0, theme.Night)
	default:
		g.drawOn(action.To, render.Ring{Radius: 25, Width: 9}, ink)
	}
}

func (g grid) drawPawns(state *quoridor.State) {
	if last := state.Last; last != nil && !last.IsFence {
		x, y := g.spot(state.From, 0)
		toX, toY := g.spot(last.To, 0)
		ink := theme.Mix(theme.Slate, g.Shirts[state.Mover.Other()].Bright(), 55)
		g.Draw(render.Line{DX: toX - x, DY: toY - y, Width: 8}, x, y, ink)
		g.Draw(render.Disc(11), x, y, ink)
	}
	if g.Match.Status == game.Running {
		for _, to := range state.PawnMoves(nil) {
			g.drawOn(to, render.Ring{Radius: 12, Width: 5}, g.Shirts[state.Mover].Bright())
		}
	}
	for seat, pawn := range state.Pawns {
		g.drawOn(pawn, render.Disc(29), theme.Night)
		g.drawOn(pawn, render.Disc(26), g.Shirts[seat].Bright())
		heading := 180
		if game.Seat(seat) == g.Bottom() {
			heading = 0
		}
		g.drawOn(pawn, render.Polygon{Corners: 3, Radius: 15, Degrees: heading}, theme.Night)
	}
}

// Mistake draws, below the plot of a review, a position with the move that was played and a better one.
func Mistake(c render.Canvas, s *render.Scene, position game.State, m tutor.Mistake) {
	before := position.(*quoridor.State)
	render.Blank(c)
	g := grid{Canvas: c, Scene: s, step: 58, gap: 11, round: 7, dy: 246}
	for square := range quoridor.Square(quoridor.Size * quoridor.Size) {
		ink := theme.Slate
		if row := square.Row(); row == 0 || row == quoridor.Size-1 {
			ink = theme.Mix(ink, s.Shirts[1-row/(quoridor.Size-1)].Bright(), 32)
		}
		g.drawSquare(square, ink)
	}
	for i := range quoridor.Square(quoridor.Size) {
		diagonal, label := i*(quoridor.Size+1), render.Label{Size: 22, Ink: theme.Mist}
		x, y := g.spot(diagonal, 0)
		label.Draw(c, diagonal.String()[:1], x+14, render.Middle+g.dy+4*g.step+10) // inside the last row, for want of room
		label.Draw(c, diagonal.String()[1:], render.Width/2-5*g.step, y)
	}
	for _, placed := range before.Placed {
		g.drawFence(placed.Fence, 0, s.Shirts[placed.By].Bright())
	}
	for seat, pawn := range before.Pawns {
		x, y := g.spot(pawn, 0)
		c.Draw(render.Disc(20), x, y, s.Shirts[seat].Bright())
		render.Label{Size: 24, Ink: theme.Night}.Draw(c, strconv.Itoa(int(before.Stock[seat])), x, y)
	}
	for i, move := range []game.Move{m.Played[0], m.Better[0]} {
		caption, ink := s.Language.T([]string{"coach.played", "coach.better"}[i]), []theme.Ink{theme.Bad, theme.Good}[i]
		render.Label{Size: 34, Ink: ink, Room: 330}.Draw(c, caption+": "+string(move), render.Width/4*(1+2*i), 336)
		if a, err := quoridor.ParseAction(string(move)); a.IsFence {
			g.drawFence(a.Fence, 5, ink)
			g.drawFence(a.Fence, -1, theme.Night)
		} else if err == nil {
			g.drawOn(a.To, render.Ring{Radius: 17, Width: 8}, ink)
		}
	}
}
