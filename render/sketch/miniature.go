package sketch

import (
	"fmt"

	"kickabout/render/theme"
)

// Miniature is a position in a few strokes, which the page shows as small as a thumbnail. Seat 0 is at the bottom.
type Miniature struct {
	// Size is the side of its square, whose middle is the origin.
	Size    int      `json:"size"`
	Strokes []Stroke `json:"strokes"`
}

// Stroke is an SVG path with round ends. Without a width it is filled.
type Stroke struct {
	Path  string `json:"path"`
	Ink   string `json:"ink"`
	Width int    `json:"width"`
}

// NewMiniature returns an empty one.
func NewMiniature(size int, ground theme.Ink) Miniature {
	m := Miniature{Size: size}
	m.Fill(ground, -size/2, -size/2, size, size)
	return m
}

// Stroke adds a path. It joins the last if that looks the same.
func (m *Miniature) Stroke(ink theme.Ink, width int, path string) {
	colour := fmt.Sprintf("#%02x%02x%02x", ink.R, ink.G, ink.B)
	if last := len(m.Strokes) - 1; last >= 0 && m.Strokes[last].Ink == colour && m.Strokes[last].Width == width {
		m.Strokes[last].Path += path
		return
	}
	m.Strokes = append(m.Strokes, Stroke{path, colour, width})
}

// Fill adds a rectangle, given its top left corner.
func (m *Miniature) Fill(ink theme.Ink, x, y, width, height int) {
	m.Stroke(ink, 0, fmt.Sprintf("M%d %dh%dv%dh%dz", x, y, width, height, -width))
}

// Line adds one from a point, by a step.
func (m *Miniature) Line(ink theme.Ink, width, x, y, dx, dy int) {
	m.Stroke(ink, width, fmt.Sprintf("M%d %dl%d %d", x, y, dx, dy))
}

// Disc adds one about a point.
func (m *Miniature) Disc(ink theme.Ink, diameter, x, y int) { m.Line(ink, diameter, x, y, 0, 0) }
