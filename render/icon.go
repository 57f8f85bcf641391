package render

import (
	"io"

	"github.com/fogleman/gg"

	"kickabout/render/theme"
)

// WriteIcon writes the app's icon as a square PNG: a rally on the pitch's grid. A launcher may cut off all but the middle 80%.
func WriteIcon(w io.Writer, side int) error {
	const cell = 20 // of 100
	c := gg.NewContext(side, side)
	scale := float64(side) / 100
	c.Scale(scale, scale)
	c.SetColor(theme.Turf)
	c.Clear()
	c.SetColor(theme.Mix(theme.Turf, theme.Chalk, 14))
	c.SetLineWidth(scale)
	for at := cell / 2.0; at < 100; at += cell {
		c.DrawLine(at, 0, at, 100)
		c.DrawLine(0, at, 100, at)
	}
	c.Stroke()
	c.SetColor(theme.Gold)
	c.SetLineWidth(6 * scale)
	for _, p := range []gg.Point{{X: 50, Y: 110}, {X: 50, Y: 90}, {X: 30, Y: 70}, {X: 50, Y: 50}} {
		c.LineTo(p.X, p.Y)
	}
	c.Stroke()
	drawIconBall(c, 55, 45, 22)
	return c.EncodePNG(w)
}

func drawIconBall(c *gg.Context, x, y, radius float64) {
	c.SetColor(theme.Night)
	c.DrawCircle(x, y, radius+2)
	c.Fill()
	c.SetColor(theme.Chalk)
	c.DrawCircle(x, y, radius)
	c.FillPreserve()
	c.Clip()
	c.SetColor(theme.Night)
	c.DrawRegularPolygon(5, x, y, 0.42*radius, 0)
	for range 5 {
		c.DrawRegularPolygon(5, x, y-1.02*radius, 0.36*radius, gg.Radians(180))
		c.RotateAbout(gg.Radians(72), x, y)
	}
	c.Fill()
}
