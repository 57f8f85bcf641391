package pitch

import (
	"fmt"
	"math/rand/v2"
	"sync"
)

// Size names the dimensions of a pitch.
type Size string

// The sizes are 6 by 8, 8 by 10 and 10 by 12 squares.
const (
	Small    Size = "small"
	Standard Size = "standard"
	Large    Size = "large"
)

// Variant is a pitch size with a rule set.
type Variant struct {
	Size       Size
	Schoolyard bool
}

// Variants lists every variant, the usual one first.
var Variants = []Variant{{Standard, false}, {Standard, true}, {Small, false}, {Small, true}, {Large, false}, {Large, true}}

func (v Variant) String() string {
	if v.Schoolyard {
		return string(v.Size) + "-schoolyard"
	}
	return string(v.Size)
}

// UnmarshalText reads what String writes.
func (v *Variant) UnmarshalText(text []byte) error {
	for _, known := range Variants {
		if known.String() == string(text) {
			*v = known
			return nil
		}
	}
	return fmt.Errorf("unknown variant %q: choose from %v", text, Variants)
}

// Pitch is the fixed geometry of a variant. It is shared and never changes.
type Pitch struct {
	Variant
	Width, Length int    // in squares, without the goals
	Points        Set    // every point, goals included
	Goals         [2]Set // the goal that each side attacks
	start         Position
}

// Pitch returns the variant's geometry.
func (v Variant) Pitch() *Pitch { return pitches()[v] }

var pitches = sync.OnceValue(func() map[Variant]*Pitch {
	widths := map[Size]int{Small: 6, Standard: 8, Large: 10}
	all := map[Variant]*Pitch{}
	for i, v := range Variants {
		all[v] = build(v, widths[v.Size], rand.NewPCG(uint64(i), 1).Uint64())
	}
	return all
})

func build(v Variant, width int, key uint64) *Pitch {
	g := &Pitch{Variant: v, Width: width, Length: width + 2}
	g.start = Position{Pitch: g, Ball: At(width/2, g.Length/2+1), hash: key}
	g.start.bouncy.Add(g.start.Ball)
	for x := width/2 - 1; x <= width/2+1; x++ {
		g.Goals[Up].Add(At(x, 0))
		g.Goals[Down].Add(At(x, g.Length+2))
		g.Points.Add(At(x, 0))
		g.Points.Add(At(x, g.Length+2))
	}
	for y := 1; y <= g.Length+1; y++ {
		for x := 0; x <= width; x++ {
			g.addFieldPoint(At(x, y))
		}
	}
	return g
}

func (g *Pitch) addFieldPoint(p Point) {
	g.Points.Add(p)
	border := !g.inside(2*p.X(), 2*p.Y())
	if border {
		g.start.bouncy.Add(p)
	}
	for d := range Direction(8) {
		if g.HasLine(p, d) && (!g.Schoolyard || !border || d&1 == 1) {
			g.start.open[d].Add(p)
			g.start.free[p] |= 1 << d
		}
	}
}

// HasLine reports whether a line could ever join p to its neighbour: that
// is so when the line's middle lies strictly inside the field or a goal.
func (g *Pitch) HasLine(p Point, d Direction) bool {
	dx, dy := d.Delta()
	return g.inside(2*p.X()+dx, 2*p.Y()+dy)
}

// inside takes coordinates in half squares.
func (g *Pitch) inside(x, y int) bool {
	field := x > 0 && x < 2*g.Width && y > 2 && y < 2*g.Length+2
	goalToGoal := x > g.Width-2 && x < g.Width+2 && y > 0 && y < 2*g.Length+4
	return field || goalToGoal
}

// Rotated returns p as seen from the other end.
func (g *Pitch) Rotated(p Point) Point { return At(g.Width, g.Length+2) - p }

// Start returns the position at a kick-off by the given side.
func (g *Pitch) Start(first Side) Position {
	p := g.start
	if first == Down {
		p.pass()
	}
	return p
}

// Replay plays a history from a kick-off by Up.
func (g *Pitch) Replay(history Steps) (Position, error) {
	p := g.Start(Up)
	for i, d := range history {
		if !p.Can(d) {
			return p, fmt.Errorf("step %d (%d) is not legal", i+1, d)
		}
		p.Step(d)
	}
	return p, nil
}
