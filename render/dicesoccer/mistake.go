package dicesoccer

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/render/theme"
)

// Mistake draws a small board with the roll, the played step and the better one, under the room for a review's plot.
func Mistake(c render.Canvas, s *render.Scene, position game.State, m tutor.Mistake) {
	const wide, high, down, captionY = 92, 56, 246, 336
	before := position.(*dicesoccer.State)
	at := func(cell dicesoccer.Cell) (x, y int) {
		x, y = s.Spot((cell.Lane()-dicesoccer.Lanes/2)*wide, (dicesoccer.Ranks/2-cell.Rank())*high)
		return x + shift, y + down
	}
	render.Blank(c)
	for cell := range dicesoccer.Cell(dicesoccer.Lanes * dicesoccer.Ranks) {
		if x, y := at(cell); cell.Exists() {
			c.Draw(render.Box{W: wide, H: high}, x-wide/2, y-high/2, []theme.Ink{theme.Turf, theme.MownTurf}[cell%2])
		}
	}
	for seat, team := range before.Board.Pieces {
		for piece, cell := range team {
			x, y := at(cell)
			c.Draw(render.Disc(22), x, y, s.Shirts[seat].Bright())
			render.Label{Size: 30, Ink: theme.Night}.Draw(c, strconv.Itoa(dicesoccer.Shirt(piece)), x, y)
		}
	}
	for i, move := range []game.Move{m.Played[0], m.Better[0]} {
		caption, ink := s.Language.T([]string{"coach.played", "coach.better"}[i]), []theme.Ink{theme.Bad, theme.Good}[i]
		render.Label{Size: 34, Ink: ink, Room: 330}.Draw(c, caption+": "+string(move), render.Width/4*(1+2*i), captionY)
		step := before.StepOf(move)
		x, y := at(step.From)
		toX, toY := at(step.To)
		c.Draw(render.Line{DX: (toX - x) * 3 / 4, DY: (toY - y) * 3 / 4, Width: 8, Head: 18}, (3*x+toX)/4, (3*y+toY)/4, ink)
	}
	drawFace(c, render.Middle+down, before.Die, theme.Chalk)
}
