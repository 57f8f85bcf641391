package papersoccer

import (
	"fmt"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/render/sketch"
	"kickabout/render/theme"
)

// Miniature implements sketch.Sketcher.
func (Sketcher) Miniature(state game.State, shirts []theme.Shirt) sketch.Miniature {
	const step = 10
	shown := state.(*papersoccer.State).Shown()
	side, end := shown.Pitch.Width*step/2, shown.Pitch.Length*step/2
	m := sketch.NewMiniature(2*end+3*step, theme.Turf)
	for y := -end; y < end; y += 2 * step {
		m.Fill(theme.MownTurf, -m.Size/2, y, m.Size, step)
	}
	for seat, toward := range []int{1, -1} {
		m.Stroke(theme.Chalk, 2, fmt.Sprintf("M%d 0V%dH%dM%d 0V%[2]dH%[5]d", -side, toward*end, -step, side, step))
		m.Stroke(shirts[seat].Bright(), 3, fmt.Sprintf("M%d %dv%dh%dv%d", -step, toward*end, toward*step, 2*step, -toward*step))
	}
	x, y := 0, 0
	for _, line := range shown.Lines {
		dx, dy := line.Step.Delta()
		m.Line(shirts[line.By].Bright(), 3, x, y, dx*step, dy*step)
		x, y = x+dx*step, y+dy*step
	}
	m.Disc(theme.Night, 12, x, y)
	m.Disc(theme.Chalk, 9, x, y)
	return m
}
