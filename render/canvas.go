// Package render draws the pictures. This folder holds the theme, the canvas
// and the pictures that all games share; each folder below it draws one game.
package render

import (
	"bytes"
	"image/png"

	"kickabout/render/theme"

	"github.com/fogleman/gg"
)

// The size of every picture, in pixels.
const (
	Width  = 720
	Height = 900
)

// Canvas is what pictures are drawn on.
type Canvas interface {
	// Backdrop must come first. What paint draws may be kept under name and reused.
	Backdrop(name string, paint func(Canvas))
	// Draw puts a shape's origin at x, y.
	Draw(shape Shape, x, y int, ink theme.Ink)
}

// Picture is something to draw, with its alt text.
type Picture struct {
	Paint func(Canvas)
	Alt   string
}

// Encoder turns a drawing into a PNG.
type Encoder func(paint func(Canvas)) []byte

// PlainPNG draws everything afresh in full colour and encodes it with the
// standard library's defaults. It is the baseline that PNG is measured against.
func PlainPNG(paint func(Canvas)) []byte {
	c := plain{gg.NewContext(Width, Height)}
	paint(c)
	var out bytes.Buffer
	_ = png.Encode(&out, c.Image()) // a buffer takes everything
	return out.Bytes()
}

type plain struct{ *gg.Context }

func (c plain) Backdrop(_ string, paint func(Canvas)) {
	c.SetColor(theme.Night)
	c.Clear()
	paint(c)
}

func (c plain) Draw(shape Shape, x, y int, ink theme.Ink) {
	c.Identity()
	c.Translate(float64(x), float64(y))
	c.SetColor(ink)
	shape.paint(c.Context, 1)
}

// A picture is its board, and below that two strips for the players: on a phone the top scrolls out of sight first.
const (
	// Ground is the height of the board's part.
	Ground = Height - 136
	// Middle is the height of the board's middle.
	Middle = Ground / 2
)
