package render

import (
	"image"
	"strings"
	"sync"

	"kickabout/render/theme"

	"github.com/fogleman/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

var typeface = sync.OnceValue(func() *sfnt.Font {
	f, _ := sfnt.Parse(gobold.TTF) // it is compiled in
	return f
})

// advances holds the width of each sign that the typeface has, in thousandths of its size.
var advances = sync.OnceValue(func() map[rune]int {
	var buffer sfnt.Buffer
	all := map[rune]int{}
	for r := ' '; r < 0x2700; r++ {
		if index, _ := typeface().GlyphIndex(&buffer, r); index != 0 {
			width, _ := typeface().GlyphAdvance(&buffer, index, fixed.I(1000), font.HintingNone)
			all[r] = width.Round()
		}
	}
	return all
})

// Drawable reports whether the pictures' own typeface has every sign of a text.
func Drawable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return advances()[r] == 0 })
}

// glyph has its origin at its left edge, halfway up a capital.
type glyph struct {
	sign   rune
	size   int
	turned bool
}

func (g glyph) bounds() image.Rectangle { return around(g.size * 3 / 2) }

func (g glyph) paint(dc *gg.Context, _ float64) {
	index, _ := typeface().GlyphIndex(nil, g.sign)
	segments, _ := typeface().LoadGlyph(nil, index, fixed.I(g.size), nil)
	if g.turned {
		dc.Scale(-1, -1)
	}
	dc.Translate(0, float64(g.size*37/100))
	for _, s := range segments {
		x, y := float64(s.Args[0].X)/64, float64(s.Args[0].Y)/64
		switch s.Op {
		case sfnt.SegmentOpMoveTo:
			dc.MoveTo(x, y)
		case sfnt.SegmentOpLineTo:
			dc.LineTo(x, y)
		default: // TrueType has no cubic curves
			dc.QuadraticTo(x, y, float64(s.Args[1].X)/64, float64(s.Args[1].Y)/64)
		}
	}
	dc.Fill()
}

// Align says which part of a label is at its point, in halves of its width.
type Align int

// The alignments.
const (
	Centre Align = 0
	Left   Align = -1
	Right  Align = 1
)

// Label is a style for one line of text.
type Label struct {
	Size   int
	Ink    theme.Ink
	Align  Align
	Room   int // if not 0, longer text shrinks and is then cut short
	Turned bool
}

func (l Label) width(signs []rune) (thousandths int) {
	if !Drawable(string(signs)) {
		return set(signs).width * l.Size
	}
	for _, r := range signs {
		thousandths += advances()[r] * l.Size
	}
	return thousandths
}

// Draw writes text with its middle at height y.
func (l Label) Draw(c Canvas, text string, x, y int) {
	signs := []rune(text)
	for smallest := l.Size * 3 / 4; l.Room > 0 && l.width(signs) > 1000*l.Room && len(signs) > 1; {
		if l.Size-2 >= smallest {
			l.Size -= 2
		} else {
			signs = append(signs[:len(signs)-2], '…')
		}
	}
	forward, pen := 1, -l.width(signs)*int(l.Align+1)/2
	if l.Turned {
		forward = -1
	}
	pixels := func(thousandths int) int { return forward * ((thousandths+1_000_500)/1000 - 1000) }
	if !Drawable(string(signs)) {
		for _, g := range set(signs).glyphs {
			c.Draw(wideGlyph{g.face, g.id, l.Size, l.Turned}, x+pixels(pen+g.x*l.Size), y+pixels(g.y*l.Size), l.Ink)
		}
		return
	}
	for _, r := range signs {
		c.Draw(glyph{r, l.Size, l.Turned}, x+pixels(pen), y, l.Ink)
		pen += advances()[r] * l.Size
	}
}
