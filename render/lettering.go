package render

import (
	"bytes"
	"image"
	"io"
	"log"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/fogleman/gg"
	"github.com/go-fonts/dejavu/dejavusansbold"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"kickabout/text/isolate"
)

// Names hold signs that the pictures' own typeface lacks. They are set in a wider one, or else in the host's fonts.

// fonts is used by one goroutine at a time, because its faces keep caches.
var fonts wideFonts

type wideFonts struct {
	sync.Mutex
	shaper shaping.HarfbuzzShaper
}

var wideFace = sync.OnceValue(func() *font.Face {
	face, _ := font.ParseTTF(bytes.NewReader(dejavusansbold.TTF)) // it is compiled in
	return face
})

var hostFonts = sync.OnceValue(func() *fontscan.FontMap {
	host := fontscan.NewFontMap(log.New(io.Discard, "", 0))
	_ = host.UseSystemFonts("") // a host without fonts has none to give
	host.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}, Aspect: font.Aspect{Weight: font.WeightBold}})
	return host
})

// faceOf returns nil for a sign that no font has an outline for.
func faceOf(r rune) *font.Face {
	if _, has := wideFace().NominalGlyph(r); has {
		return wideFace()
	}
	if unicode.IsSymbol(r) || !unicode.IsGraphic(r) { // the host's emoji are bitmaps, and large
		return nil
	}
	hostFonts().SetScript(language.LookupScript(r))
	face := hostFonts().ResolveFace(r)
	if face == nil {
		return nil
	}
	id, has := face.NominalGlyph(r)
	if _, outlined := face.GlyphDataOutline(id); !has || !outlined {
		return nil
	}
	return face
}

// ResolveFace implements shaping.Fontmap.
func (*wideFonts) ResolveFace(r rune) *font.Face {
	if face := faceOf(r); face != nil {
		return face
	}
	return wideFace()
}

const (
	// mostMarks keeps stacked accents from growing out of a name's strip.
	mostMarks = 3
	mostSigns = 64
)

var legibleNames = newCache[string, string](2048)

// legible returns a name in plain letters, less the signs that cannot be drawn, and isolated if it has right-to-left
// letters. It is "" if most of its letters would go.
func legible(name string) string {
	if Drawable(name) {
		return name
	}
	shown, known := legibleNames.Get(name)
	if !known {
		shown = isolate.Text(sift(norm.NFKC.String(name)))
		legibleNames.Add(name, shown)
	}
	return shown
}

func sift(name string) string {
	fonts.Lock()
	defer fonts.Unlock()
	var kept []rune
	lettersKept, lettersLost, marks := 0, 0, 0
	for _, r := range name {
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		invisible := unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point, unicode.Cf)
		drawn := !invisible && marks <= mostMarks && len(kept) < mostSigns && faceOf(r) != nil
		if drawn {
			kept = append(kept, r)
		}
		if unicode.IsLetter(r) && drawn {
			lettersKept++
		} else if unicode.IsLetter(r) && !invisible {
			lettersLost++
		}
	}
	if lettersLost > lettersKept {
		return ""
	}
	return strings.Join(strings.Fields(string(kept)), " ")
}

// placed is a glyph on a line, in thousandths of the type's size.
type placed struct {
	face *font.Face
	id   font.GID
	x, y int
}

// line is text that has been set.
type line struct {
	glyphs []placed
	width  int
}

var setLines = newCache[string, line](2048)

// set joins letters and puts right-to-left scripts in their order.
func set(signs []rune) (l line) {
	l, known := setLines.Get(string(signs))
	if known {
		return l
	}
	fonts.Lock()
	defer fonts.Unlock()
	var runs []shaping.Output
	for _, part := range isolate.Parts(signs) {
		runs = append(runs, shape(part)...)
	}
	for _, run := range runs {
		for _, g := range run.Glyphs {
			l.glyphs = append(l.glyphs, placed{run.Face, g.GlyphID, l.width + g.XOffset.Round(), -g.YOffset.Round()})
			l.width += g.Advance.Round()
		}
	}
	setLines.Add(string(signs), l)
	return l
}

// shape returns the runs of one part of a line, from left to right. The caller holds the fonts' lock.
func shape(part isolate.Part) (runs []shaping.Output) {
	if len(part.Text) == 0 {
		return nil
	}
	whole := shaping.Input{Text: part.Text, RunEnd: len(part.Text), Direction: di.DirectionLTR, Size: fixed.I(1000)}
	if part.RightToLeft {
		whole.Direction = di.DirectionRTL
	}
	for _, run := range new(shaping.Segmenter).Split(whole, &fonts) {
		runs = append(runs, fonts.shaper.Shape(run))
	}
	wrapping := shaping.WrapConfig{Direction: whole.Direction, DisableTrailingWhitespaceTrim: true}
	lines, _ := new(shaping.LineWrapper).WrapParagraph(wrapping, 1<<24, part.Text, shaping.NewSliceIterator(runs))
	runs = slices.Concat(lines...)
	slices.SortStableFunc(runs, func(a, b shaping.Output) int { return int(a.VisualIndex - b.VisualIndex) })
	return runs
}

// wideGlyph is a glyph of one of those fonts, with the same origin.
type wideGlyph struct {
	face   *font.Face
	id     font.GID
	size   int
	turned bool
}

func (g wideGlyph) bounds() image.Rectangle { return around(g.size * 2) }

func (g wideGlyph) paint(dc *gg.Context, _ float64) {
	fonts.Lock()
	defer fonts.Unlock()
	outline, _ := g.face.GlyphDataOutline(g.id)
	if g.turned {
		dc.Scale(-1, -1)
	}
	dc.Translate(0, float64(g.size*37/100))
	unit := float64(g.size) / float64(g.face.Upem())
	dc.Scale(unit, -unit)
	for _, s := range outline.Segments {
		x, y := float64(s.Args[0].X), float64(s.Args[0].Y)
		switch s.Op {
		case opentype.SegmentOpMoveTo:
			dc.MoveTo(x, y)
		case opentype.SegmentOpLineTo:
			dc.LineTo(x, y)
		case opentype.SegmentOpQuadTo:
			dc.QuadraticTo(x, y, float64(s.Args[1].X), float64(s.Args[1].Y))
		case opentype.SegmentOpCubeTo:
			dc.CubicTo(x, y, float64(s.Args[1].X), float64(s.Args[1].Y), float64(s.Args[2].X), float64(s.Args[2].Y))
		}
	}
	dc.Fill()
}
