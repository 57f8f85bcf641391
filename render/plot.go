package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"kickabout/render/theme"
)

// Plot is a line through evenly spaced values.
type Plot struct {
	Area      image.Rectangle
	Values    []float64
	Low, High float64
	Ink       theme.Ink
	Mark      int   // the value to point out
	Marks     []int // others, marked smaller
	Scale     func(float64) string
}

// Draw draws the plot on a panel, with its scale on the left.
func (p Plot) Draw(c Canvas) {
	c.Draw(Box{p.Area.Dx(), p.Area.Dy(), 14}, p.Area.Min.X, p.Area.Min.Y, theme.Panel)
	left, right, top, bottom := p.Area.Min.X+100, p.Area.Max.X-26, p.Area.Min.Y+26, p.Area.Max.Y-26
	height := func(value float64) int { return bottom - int(float64(bottom-top)*(value-p.Low)/(p.High-p.Low)) }
	for _, value := range []float64{p.Low, (p.Low + p.High) / 2, p.High} {
		c.Draw(Box{W: right - left, H: 2}, left, height(value)-1, theme.Slate)
		Label{Size: 26, Ink: theme.Mist, Align: Right}.Draw(c, p.Scale(value), left-12, height(value))
	}
	across := func(i int) int { return left + (right-left)*i/max(len(p.Values)-1, 1) }
	for i := 1; i < len(p.Values); i++ {
		x, y := across(i-1), height(p.Values[i-1])
		c.Draw(Line{DX: across(i) - x, DY: height(p.Values[i]) - y, Width: 5}, x, y, p.Ink)
	}
	for _, i := range p.Marks {
		c.Draw(Disc(7), across(i), height(p.Values[i]), theme.Bad)
	}
	c.Draw(Disc(11), across(p.Mark), height(p.Values[p.Mark]), theme.Chalk)
	c.Draw(Disc(6), across(p.Mark), height(p.Values[p.Mark]), theme.Bad)
}

// DrawChances heads a review with the bottom player's chances, given seat 0's. It points out one turn, and marks others.
func (s *Scene) DrawChances(c Canvas, chances []float64, turn int, others []int) {
	s.plotChances(c, chances, turn, others, 300)
}

// Chances is the picture of a review that has no mistake to show, so the plot fills it.
func (s *Scene) Chances(chances []float64, alt string) Picture {
	return Picture{Alt: alt, Paint: func(c Canvas) {
		Blank(c)
		s.plotChances(c, chances, len(chances)-1, nil, Height-12)
	}}
}

func (s *Scene) plotChances(c Canvas, chances []float64, turn int, others []int, bottom int) {
	chances = slices.Clone(chances)
	for i := 0; i < len(chances) && s.Flipped; i++ {
		chances[i] = 1 - chances[i]
	}
	Heading.Draw(c, s.Language.T("coach.chances", "Name", s.Name(s.Bottom())), Width/2, 36)
	Plot{
		Area: image.Rect(12, 70, Width-12, bottom), Values: chances, High: 1, Ink: s.Shirts[s.Bottom()].Bright(), Mark: turn, Marks: others,
		Scale: func(chance float64) string { return fmt.Sprintf("%.0f%%", 100*chance) },
	}.Draw(c)
}

// Blank is the backdrop of pictures that have no board.
func Blank(c Canvas) { c.Backdrop("blank", func(Canvas) {}) }

// Heading is the style of such a picture's title.
var Heading = Label{Size: 40, Ink: theme.Chalk, Room: Width - 40}

// Ratings plots at least one rating under a title.
func Ratings(title string, ratings []float64) Picture {
	whole := func(v float64) string { return fmt.Sprintf("%.0f", v) }
	latest := whole(ratings[len(ratings)-1])
	return Picture{Alt: title + ": " + whole(ratings[0]) + " → " + latest, Paint: func(c Canvas) {
		Blank(c)
		Heading.Draw(c, title, Width/2, 60)
		Label{Size: 120, Ink: theme.Gold}.Draw(c, latest, Width/2, 180)
		Plot{
			Area: image.Rect(16, 290, Width-16, Height-16), Values: ratings, Ink: theme.Gold, Mark: len(ratings) - 1, Scale: whole,
			Low: 50 * math.Floor(slices.Min(ratings)/50), High: 50*math.Floor(slices.Max(ratings)/50) + 50,
		}.Draw(c)
	}}
}
