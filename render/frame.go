package render

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"kickabout/render/theme"
)

// frame is the fast canvas: one byte a pixel, and a palette that grows as inks
// meet. The same drawing always gives the same bytes.
type frame struct {
	scale         float64
	width, height int
	// pixels has a zero before each row, which is PNG's "no filter" mark.
	pixels  []byte
	palette []theme.Ink
	blends  []blend
}

// blend caches the palette entry that an ink gives, by shade and by the entry underneath. It stores entry+1, so 0 is unknown.
type blend struct {
	ink  theme.Ink
	over [shades][256]uint8
}

const (
	maxColours = 255 // a GIF needs one more entry, for "unchanged"
	// maxEdgeColours leaves room for solid inks, whose errors would show.
	maxEdgeColours = 220
	// alike is the squared distance below which an edge takes a colour that is there already.
	alike = 300
)

func newFrame(scale float64) *frame {
	f := &frame{scale: scale, width: int(Width * scale), height: int(Height * scale)}
	f.pixels = make([]byte, (f.width+1)*f.height)
	return f
}

func (f *frame) row(y int) []byte { return f.pixels[y*(f.width+1)+1:][:f.width] }

var backdrops = newCache[string, *frame](20)

func (f *frame) Backdrop(name string, paint func(Canvas)) {
	key := name + strconv.Itoa(f.width)
	backdrop, ok := backdrops.Get(key)
	if !ok {
		backdrop = newFrame(f.scale)
		backdrop.palette = []theme.Ink{theme.Night}
		paint(backdrop)
		backdrops.Add(key, backdrop)
	}
	copy(f.pixels, backdrop.pixels)
	f.palette, f.blends = append(f.palette[:0], backdrop.palette...), f.blends[:0]
}

func (f *frame) Draw(shape Shape, x, y int, ink theme.Ink) {
	x, y = int(math.Round(float64(x)*f.scale)), int(math.Round(float64(y)*f.scale))
	b := f.blendOf(ink)
	for _, s := range sprite(shape, f.scale) {
		row, from, to := y+int(s.y), max(x+int(s.x), 0), min(x+int(s.x+s.length), f.width)
		if row < 0 || row >= f.height || from >= to {
			continue
		}
		run, over := f.row(row)[from:to], &b.over[s.shade-1]
		if s.shade == shades && ink.A == 255 {
			if over[0] == 0 {
				over[0] = 1 + f.find(0, ink, shades)
			}
			copy(run, solids[over[0]-1])
			continue
		}
		for i, under := range run {
			if over[under] == 0 {
				over[under] = 1 + f.find(under, ink, s.shade)
			}
			run[i] = over[under] - 1
		}
	}
}

// solids holds a row in each palette entry, so that filling a run is one copy.
var solids = func() (rows [256][]byte) {
	for entry := range rows {
		rows[entry] = bytes.Repeat([]byte{byte(entry)}, Width)
	}
	return rows
}()

func (f *frame) blendOf(ink theme.Ink) *blend {
	for i := range slices.Backward(f.blends) {
		if f.blends[i].ink == ink {
			return &f.blends[i]
		}
	}
	f.blends = append(f.blends, blend{ink: ink})
	return &f.blends[len(f.blends)-1]
}

// find returns the palette entry for an ink over another entry, adding one if it is worth it.
func (f *frame) find(under byte, ink theme.Ink, shade uint8) byte {
	want := theme.Mix(f.palette[under], ink, int(ink.A)*int(shade)*100/(255*shades))
	nearest, least := 0, math.MaxInt
	for i, have := range f.palette {
		r, g, b := int(have.R)-int(want.R), int(have.G)-int(want.G), int(have.B)-int(want.B)
		if distance := r*r + g*g + b*b; distance < least {
			nearest, least = i, distance
		}
	}
	room, tolerance := maxColours, 0
	if shade < shades {
		room, tolerance = maxEdgeColours, alike
	}
	if least <= tolerance || len(f.palette) >= room {
		return byte(nearest)
	}
	f.palette = append(f.palette, want)
	return byte(len(f.palette) - 1)
}
