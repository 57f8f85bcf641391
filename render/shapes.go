package render

import (
	"image"
	"math"

	"github.com/fogleman/gg"
)

// Shape is a comparable value, so that each one is drawn with gg only once.
type Shape interface {
	// paint draws the shape; gg does not scale the width of lines by itself.
	paint(dc *gg.Context, scale float64)
	bounds() image.Rectangle
}

func around(radius int) image.Rectangle { return image.Rect(-radius, -radius, radius, radius) }

func stroke(dc *gg.Context, width int, scale float64) {
	dc.SetLineWidth(float64(width) * scale)
	dc.Stroke()
}

// Disc is a filled circle of this radius.
type Disc int

func (d Disc) bounds() image.Rectangle { return around(int(d)) }

func (d Disc) paint(dc *gg.Context, _ float64) {
	dc.DrawCircle(0, 0, float64(d))
	dc.Fill()
}

// Ring is the outline of a circle.
type Ring struct{ Radius, Width int }

func (r Ring) bounds() image.Rectangle { return around(r.Radius + r.Width) }

func (r Ring) paint(dc *gg.Context, scale float64) {
	dc.DrawCircle(0, 0, float64(r.Radius))
	stroke(dc, r.Width, scale)
}

// Line runs from the origin, with round ends, and with an arrowhead if Head is not 0.
type Line struct{ DX, DY, Width, Head int }

func (l Line) bounds() image.Rectangle { return image.Rect(0, 0, l.DX, l.DY).Inset(-l.Width - l.Head) }

func (l Line) paint(dc *gg.Context, scale float64) {
	x, y := float64(l.DX), float64(l.DY)
	dc.DrawLine(0, 0, x, y)
	if l.Head > 0 {
		for _, turn := range []float64{-0.6, 0.6} {
			sin, cos := math.Sincos(math.Atan2(y, x) + turn)
			dc.DrawLine(x, y, x-float64(l.Head)*cos, y-float64(l.Head)*sin)
		}
	}
	stroke(dc, l.Width, scale)
}

// Box is a filled rectangle whose top left corner is the origin.
type Box struct{ W, H, Round int }

func (b Box) bounds() image.Rectangle { return image.Rect(0, 0, b.W, b.H) }

func (b Box) paint(dc *gg.Context, _ float64) {
	dc.DrawRoundedRectangle(0, 0, float64(b.W), float64(b.H), float64(b.Round))
	dc.Fill()
}

// Polygon is regular, with a corner that points so many degrees clockwise from up.
type Polygon struct{ Corners, Radius, Degrees int }

func (p Polygon) bounds() image.Rectangle { return around(p.Radius) }

func (p Polygon) paint(dc *gg.Context, _ float64) {
	for i := range p.Corners {
		sin, cos := math.Sincos(gg.Radians(float64(p.Degrees + 360*i/p.Corners)))
		dc.LineTo(float64(p.Radius)*sin, -float64(p.Radius)*cos)
	}
	dc.Fill()
}

// jersey is a shirt's outline, size pixels wide, grown by rim all round.
type jersey struct {
	size, rim int
	turned    bool
}

func (j jersey) bounds() image.Rectangle { return around(j.size/2 + j.rim + 2) }

func (j jersey) paint(dc *gg.Context, scale float64) {
	half := [][2]float64{{0, -35}, {9, -37}, {15, -44}, {29, -41}, {50, -19}, {37, -3}, {29, -11}, {29, 44}}
	across, down := float64(j.size)/100, float64(j.size)/100
	if j.turned {
		down = -down
	}
	for _, p := range half {
		dc.LineTo(p[0]*across, p[1]*down)
	}
	for i := len(half) - 1; i >= 0; i-- {
		dc.LineTo(-half[i][0]*across, half[i][1]*down)
	}
	dc.ClosePath()
	dc.FillPreserve()
	stroke(dc, 2*j.rim+1, scale)
}
