package render

import "kickabout/text"

// Wardrobe shows every shirt, with the chosen one marked.
func Wardrobe(l text.Language, chosen string) Picture {
	return Picture{Alt: l.T("settings.shirts"), Paint: func(c Canvas) {
		Blank(c)
		for i, shirt := range Shirts {
			x, y := 128+232*(i%3), 114+222*(i/3)
			if shirt.Name == chosen {
				c.Draw(Box{228, 218, 20}, x-114, y-106, Chalk)
			}
			c.Draw(Box{216, 206, 14}, x-108, y-100, Turf)
			shirt.Draw(c, x, y-28, 120, false)
			c.Draw(Line{DX: 120, Width: 8}, x-60, y+46, shirt.Line())
			Label{Size: 28, Ink: Chalk, Room: 200}.Draw(c, l.T("shirt."+shirt.Name), x, y+78)
		}
	}}
}
