package render_test

import (
	"fmt"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/render"
	"kickabout/render/theme"
)

// transcript is a canvas that notes a picture's backdrop, and all that is drawn.
type transcript struct{ name, backdrop, drawn string }

func (c *transcript) Backdrop(name string, paint func(render.Canvas)) {
	paint(c)
	c.name, c.backdrop = name, c.drawn
}

func (c *transcript) Draw(shape render.Shape, x, y int, ink theme.Ink) {
	c.drawn += fmt.Sprintln(shape, x, y, ink)
}

// Otherwise a picture would depend on which one was drawn first.
func TestBackdropsOfOneNameAreDrawnAlike(t *testing.T) {
	for _, g := range games.All() {
		m := fixture.Start(t, g.Rules, 2, nil)
		var upright, flipped transcript
		still(m).Paint(&upright)
		still(m, func(s *render.Scene) { s.Flipped = true }).Paint(&flipped)
		if upright.name == flipped.name && upright.backdrop != flipped.backdrop {
			t.Errorf("%q depends on which way up the board is", upright.name)
		}
	}
}
