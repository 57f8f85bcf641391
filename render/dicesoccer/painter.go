// Package dicesoccer draws Dice Soccer. The cursor is the cell of a picked piece.
package dicesoccer

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/render"
	dicesketch "kickabout/render/sketch/dicesoccer"
	"kickabout/render/theme"
)

// Painter implements render.Painter.
type Painter struct{ dicesketch.Sketcher }

const (
	cellWidth, cellHeight = 100, 80
	boardWidth            = dicesoccer.Lanes * cellWidth
	// The board is off centre, to leave room for the die.
	shift = -42
	dieX  = render.Width - 78
)

func spot(s *render.Scene, cell dicesoccer.Cell) (x, y int) {
	x, y = s.Spot((cell.Lane()-dicesoccer.Lanes/2)*cellWidth, (dicesoccer.Ranks/2-cell.Rank())*cellHeight)
	return x + shift, y
}

func drawGround(c render.Canvas, s *render.Scene) {
	c.Draw(render.Box{W: render.Width - 16, H: render.Ground, Round: 14}, 8, 0, theme.Surrounds)
	for pass := range 2 {
		for cell := range dicesoccer.Cell(dicesoccer.Lanes * dicesoccer.Ranks) {
			x, y := spot(s, cell)
			switch ground := []theme.Ink{theme.Turf, theme.MownTurf}[cell%2]; {
			case !cell.Exists():
			case pass == 0:
				c.Draw(render.Box{W: cellWidth + 8, H: cellHeight + 8, Round: 4}, x-cellWidth/2-4, y-cellHeight/2-4, theme.Chalk)
			case cell.Rank()%(dicesoccer.Ranks-1) == 0:
				ground = theme.Panel
				fallthrough
			default:
				c.Draw(render.Box{W: cellWidth, H: cellHeight}, x-cellWidth/2, y-cellHeight/2, ground)
			}
		}
	}
	faint, left := theme.Mix(theme.Turf, theme.Chalk, 30), render.Width/2+shift-boardWidth/2
	c.Draw(render.Box{W: boardWidth, H: 2}, left, render.Middle-1, faint)
	c.Draw(render.Ring{Radius: 70, Width: 2}, render.Width/2+shift, render.Middle, faint)
	label := render.Label{Size: 26, Ink: theme.Mist}
	for rank := range dicesoccer.Cell(dicesoccer.Ranks) {
		_, y := spot(s, rank*dicesoccer.Lanes)
		label.Draw(c, strconv.Itoa(int(rank)+1), left-30, y)
	}
	for lane := range dicesoccer.Cell(dicesoccer.Lanes) {
		x, _ := spot(s, lane)
		y := render.Middle + 3*cellHeight + 64
		if lane == dicesoccer.Lanes/2 {
			x, y = x+cellWidth/2-12, y+36 // beside the keeper
		}
		label.Draw(c, lane.String()[:1], x, y)
	}
}

// Paint implements render.Painter. A goal stays up until the next roll.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state := s.Match.State.(*dicesoccer.State)
	c.Backdrop("dice-soccer "+strconv.FormatBool(s.Flipped), func(c render.Canvas) { drawGround(c, s) })
	s.DrawBars(c, state.Score)
	board, last := &state.Board, state.Last
	scored := state.JustScored()
	if scored {
		board = &last.Board
	}
	if last != nil && (scored || last.Scored == "") {
		drawCell(c, s, last.To, theme.Faded(theme.Chalk, 22))
		drawArrow(c, s, last.Step, s.Shirts[last.By].Line(), -15, 50)
	}
	drawChoices(c, s, state)
	for seat, team := range board.Pieces {
		for piece, cell := range team {
			drawPiece(c, s, game.Seat(seat), dicesoccer.Shirt(piece), cell)
		}
	}
	for _, move := range s.Hint {
		drawArrow(c, s, state.StepOf(move), theme.Good, 20, 100)
	}
	if last != nil {
		drawDie(c, s, last.By, last.Roll, theme.Mix(theme.Surrounds, theme.Chalk, 45))
	}
	if s.Match.Status == game.Running {
		drawDie(c, s, state.Mover, state.Die, theme.Chalk)
	}
	switch {
	case s.Match.Outcome != nil && state.Outcome() == nil:
		s.DrawEnding(c, "", render.Middle)
	case s.Match.Outcome != nil:
		s.DrawEnding(c, s.Language.T("cheer."+string(last.Scored)), render.Middle)
	case scored:
		s.Celebrate(c, last.By, s.Language.T("cheer."+string(last.Scored)), s.Scorer(last.By), render.Middle)
	}
}

func drawCell(c render.Canvas, s *render.Scene, cell dicesoccer.Cell, ink theme.Ink) {
	x, y := spot(s, cell)
	c.Draw(render.Box{W: cellWidth - 6, H: cellHeight - 4, Round: 12}, x-cellWidth/2+3, y-cellHeight/2+2, ink)
}

// drawArrow draws the part of a step between two percentages of its length.
func drawArrow(c render.Canvas, s *render.Scene, step dicesoccer.Step, ink theme.Ink, from, to int) {
	x, y := spot(s, step.From)
	toX, toY := spot(s, step.To)
	dx, dy := toX-x, toY-y
	c.Draw(render.Line{DX: dx * (to - from) / 100, DY: dy * (to - from) / 100, Width: 6, Head: 14}, x+dx*from/100, y+dy*from/100, ink)
}

func drawChoices(c render.Canvas, s *render.Scene, state *dicesoccer.State) {
	picked, picking := dicesoccer.ParseCell(s.Cursor)
	if picking {
		drawCell(c, s, picked, theme.Good)
	}
	if !state.Hints || s.Hint != nil || s.Match.Status != game.Running {
		return
	}
	for _, step := range state.Steps() {
		if !picking || step.From == picked {
			drawCell(c, s, step.From, theme.Good)
			drawArrow(c, s, step, theme.Good, 45, 82)
		}
	}
}

func drawPiece(c render.Canvas, s *render.Scene, seat game.Seat, number int, cell dicesoccer.Cell) {
	x, y := spot(s, cell)
	shirt := s.Shirts[seat]
	render.DrawShirt(c, shirt, x, y, 72, s.Turned(seat))
	c.Draw(render.Disc(16), x, y, shirt.Body)
	render.Label{Size: 36, Ink: theme.Print(shirt.Body), Turned: s.Turned(seat)}.Draw(c, strconv.Itoa(number), x, y)
}

// pips holds each face's pips as places on a 3 by 3 grid.
var pips = [7][]int{1: {4}, 2: {2, 6}, 3: {2, 4, 6}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}

// drawDie draws a seat's die at its own end.
func drawDie(c render.Canvas, s *render.Scene, seat game.Seat, face int, ink theme.Ink) {
	_, y := s.Spot(0, 200-400*int(seat))
	if drawFace(c, y, face, ink); face == 0 {
		render.Label{Size: 64, Ink: theme.Slate, Turned: s.Turned(seat)}.Draw(c, "?", dieX, y)
	}
}

func drawFace(c render.Canvas, y, face int, ink theme.Ink) {
	c.Draw(render.Box{W: 104, H: 104, Round: 22}, dieX-52, y-52, ink)
	for _, pip := range pips[face] {
		c.Draw(render.Disc(10), dieX+(pip%3-1)*27, y+(pip/3-1)*27, theme.Night)
	}
}
