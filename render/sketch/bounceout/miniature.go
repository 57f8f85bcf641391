package bounceout

import (
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/render/sketch"
	"kickabout/render/theme"
)

// Miniature implements sketch.Sketcher. Its balls are larger than life.
func (Sketcher) Miniature(position game.State, shirts []theme.Shirt) sketch.Miniature {
	const across, rings, ball = 2 * bounceout.Platform / bounceout.Unit, 5, 3 * bounceout.Radius / bounceout.Unit
	state := position.(*bounceout.State)
	m := sketch.NewMiniature(across+ball, theme.Panel)
	m.Disc(theme.Chalk, across+ball/3, 0, 0)
	for ring := rings; ring > 0; ring-- {
		m.Disc([]theme.Ink{theme.MownTurf, theme.Turf}[ring%2], across*ring/rings, 0, 0)
	}
	for i, at := range placesOf(state.Table[:state.Seats*bounceout.BallsEach]) {
		if at != nil {
			m.Disc(shirts[i/bounceout.BallsEach].Bright(), ball, int(at[0]), int(at[1]))
		}
	}
	return m
}
