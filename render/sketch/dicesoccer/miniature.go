package dicesoccer

import (
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/render/sketch"
	"kickabout/render/theme"
)

// Miniature implements sketch.Sketcher.
func (Sketcher) Miniature(state game.State, shirts []theme.Shirt) sketch.Miniature {
	const wide, high = 14, 10
	m := sketch.NewMiniature(10*high, theme.Surrounds)
	m.Fill(theme.Turf, -5*wide/2, -7*high/2, 5*wide, 7*high)
	for i := 0; i < 5*7; i += 2 {
		m.Fill(theme.MownTurf, i%5*wide-5*wide/2, i/5*high-7*high/2, wide, high)
	}
	m.Stroke(theme.Chalk, 2, "M-35-35h28v-10h14v10h28v70h-28v10h-14v-10h-28z")
	for seat, team := range state.(*dicesoccer.State).Board.Pieces {
		for _, cell := range team {
			name := cell.String()
			m.Disc(shirts[seat].Bright(), high-1, wide*(int(name[0])-'c'), high*('5'-int(name[1])))
		}
	}
	m.Stroke(theme.Chalk, 6, "M28-43h14v14h-14z")
	m.Fill(theme.Chalk, 28, -43, 14, 14)
	for pip := -5; pip <= 5; pip += 5 {
		m.Disc(theme.Night, 4, 35+pip, -36+pip)
	}
	return m
}
