// Package theme holds the colours and the shirts, which the pictures and the page share.
package theme

import "image/color"

// Ink is a colour, which may be translucent.
type Ink = color.NRGBA

// The colours. Pictures bring their own dark ground, so they read on light and dark themes alike.
var (
	Night     = rgb(0x10171f)
	Panel     = rgb(0x1e2a37)
	Slate     = rgb(0x34465a)
	Mist      = rgb(0xa4b4c4)
	Chalk     = rgb(0xffffff)
	Turf      = rgb(0x165236)
	MownTurf  = rgb(0x1a5b3c)
	Surrounds = rgb(0x103d29)
	Gold      = rgb(0xffd23f)
	Good      = rgb(0x6df09a)
	Bad       = rgb(0xff6459)
)

func rgb(hex uint32) Ink { return Ink{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255} }

// Mix returns the solid colour so many percent of the way from one to another.
func Mix(from, to Ink, percent int) Ink {
	mix := func(a, b uint8) uint8 { return uint8((int(a)*(100-percent) + int(b)*percent + 50) / 100) }
	return Ink{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: 255}
}

// Faded returns an ink that covers only so many percent.
func Faded(ink Ink, percent int) Ink {
	ink.A = uint8(255 * percent / 100)
	return ink
}
