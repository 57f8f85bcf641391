// Package pitch holds the rules of one paper soccer rally: geometry,
// positions as bitboards, flood fills and whole-turn generation.
package pitch

import "math/bits"

// Point is a grid point, sixteen to a row. Row 0 is the inside of the top goal.
type Point uint8

// At returns the point in column x of row y.
func At(x, y int) Point { return Point(y<<4 | x) }

// X is the point's column, from the left.
func (p Point) X() int { return int(p & 15) }

// Y is the point's row, from the top.
func (p Point) Y() int { return int(p >> 4) }

// Next returns the neighbour in direction d.
func (p Point) Next(d Direction) Point { return p + offsets[d&7] }

var offsets = [8]Point{256 - 16, 256 - 15, 1, 17, 16, 15, 256 - 1, 256 - 17}

// Set is a bitboard. Each row is one 16-bit lane of an AVX2 register.
type Set [4]uint64

// Has reports whether p is in the set.
func (s *Set) Has(p Point) bool { return s[p>>6]>>(p&63)&1 != 0 }

// Add puts p in the set.
func (s *Set) Add(p Point) { s[p>>6] |= 1 << (p & 63) }

func (s *Set) remove(p Point) { s[p>>6] &^= 1 << (p & 63) }

// Meets reports whether the sets share a point.
func (s *Set) Meets(t *Set) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// Points yields the set's points in reading order.
func (s *Set) Points(yield func(Point) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(Point(i<<6 | bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// Side is a player: Up attacks the top goal, Down the bottom one.
type Side uint8

// The two sides.
const (
	Up Side = iota
	Down
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }
