package render

import (
	"kickabout/render/theme"
	"kickabout/text"
)

// DrawShirt draws one about a point.
func DrawShirt(c Canvas, s theme.Shirt, x, y, size int, turned bool) {
	stripes, hoops := s.Pattern()
	down := 1
	if turned {
		down = -1
	}
	c.Draw(jersey{size, 2, turned}, x, y, s.Rim())
	c.Draw(jersey{size, 0, turned}, x, y, s.Body)
	if stripe := (Box{W: size / 8, H: size * 80 / 100}); stripes.A != 0 {
		for i := -1; i <= 1; i++ {
			c.Draw(stripe, x+i*size*22/100-stripe.W/2, y+down*size*4/100-stripe.H/2, stripes)
		}
	}
	for i, ink := range hoops {
		hoop := Box{W: size * 58 / 100, H: size / 8}
		c.Draw(hoop, x-hoop.W/2, y+down*(size*26/100+i*hoop.H)-hoop.H/2, ink)
	}
}

// Wardrobe shows every shirt, with the chosen one marked.
func Wardrobe(l text.Language, chosen string) Picture {
	return Picture{Alt: l.T("settings.shirts"), Paint: func(c Canvas) {
		Blank(c)
		for i, shirt := range theme.Shirts {
			x, y := 128+232*(i%3), 114+222*(i/3)
			if shirt.Name == chosen {
				c.Draw(Box{228, 218, 20}, x-114, y-106, theme.Chalk)
			}
			c.Draw(Box{216, 206, 14}, x-108, y-100, theme.Turf)
			DrawShirt(c, shirt, x, y-28, 120, false)
			c.Draw(Line{DX: 120, Width: 8}, x-60, y+46, shirt.Line())
			Label{Size: 28, Ink: theme.Chalk, Room: 200}.Draw(c, l.T("shirt."+shirt.Name), x, y+78)
		}
	}}
}
