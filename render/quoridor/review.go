package quoridor

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/render"
)

// miniature is the small board of a review.
type miniature struct {
	render.Canvas
	*render.Scene
}

const smallStep, smallGap = 58, 11

func (m miniature) spot(square quoridor.Square, corner int) (x, y int) {
	x, y = m.Spot((square.File()-4)*smallStep+corner*smallStep/2, (4-square.Row())*smallStep-corner*smallStep/2)
	return x, y + 178
}

func (m miniature) fence(f quoridor.Fence, grown int, ink render.Ink) {
	x, y := m.spot(f.Square(), 1)
	box := fenceBox(f, smallStep, smallGap, grown)
	m.Draw(box, x-box.W/2, y-box.H/2, ink)
}

// Mistake draws, below the plot of a review, a position with the move that was played and a better one.
func Mistake(c render.Canvas, s *render.Scene, before *quoridor.State, played, better game.Move) {
	m := miniature{c, s}
	for square := range quoridor.Square(quoridor.Size * quoridor.Size) {
		x, y := m.spot(square, 0)
		ink, side := render.Slate, smallStep-smallGap
		if row := square.Row(); row == 0 || row == quoridor.Size-1 {
			ink = render.Mix(ink, s.Shirts[1-row/(quoridor.Size-1)].Bright(), 32)
		}
		c.Draw(render.Box{W: side, H: side, Round: 7}, x-side/2, y-side/2, ink)
	}
	for _, placed := range before.Placed {
		m.fence(placed.Fence, 0, s.Shirts[placed.By].Bright())
	}
	for seat, pawn := range before.Pawns {
		x, y := m.spot(pawn, 0)
		c.Draw(render.Disc(20), x, y, s.Shirts[seat].Bright())
		render.Label{Size: 24, Ink: render.Night}.Draw(c, strconv.Itoa(int(before.Stock[seat])), x, y)
	}
	for i, move := range []game.Move{played, better} {
		caption, ink := s.Language.T([]string{"coach.played", "coach.better"}[i]), []render.Ink{render.Bad, render.Good}[i]
		render.Label{Size: 34, Ink: ink, Room: 330}.Draw(c, caption+": "+string(move), render.Width/4*(1+2*i), 336)
		if a, err := quoridor.ParseAction(string(move)); a.IsFence {
			m.fence(a.Fence, 5, ink)
			m.fence(a.Fence, -1, render.Night)
		} else if err == nil {
			x, y := m.spot(a.To, 0)
			c.Draw(render.Ring{Radius: 17, Width: 8}, x, y, ink)
		}
	}
}
