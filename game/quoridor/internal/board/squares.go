package board

import "math/bits"

// Size is the number of squares along a side.
const Size = 9

// Square counts row by row from a1. Seat 0 starts on e1 and heads for row 9.
type Square int8

// File is the square's column, from 0 for a.
func (s Square) File() int { return int(s) % Size }

// Row counts from 0 for row 1.
func (s Square) Row() int { return int(s) / Size }

func (s Square) String() string { return string([]byte{'a' + byte(s.File()), '1' + byte(s.Row())}) }

// Squares is a bitboard of the 81 squares.
type Squares struct{ low, high uint64 }

func only(s Square) Squares {
	if s < 64 {
		return Squares{low: 1 << s}
	}
	return Squares{high: 1 << (s - 64)}
}

func (a Squares) and(b Squares) Squares    { return Squares{a.low & b.low, a.high & b.high} }
func (a Squares) or(b Squares) Squares     { return Squares{a.low | b.low, a.high | b.high} }
func (a Squares) except(b Squares) Squares { return Squares{a.low &^ b.low, a.high &^ b.high} }
func (a Squares) plus(n uint) Squares      { return Squares{a.low << n, a.high<<n | a.low>>(64-n)} }
func (a Squares) minus(n uint) Squares     { return Squares{a.low>>n | a.high<<(64-n), a.high >> n} }
func (a Squares) meets(b Squares) bool     { return a.low&b.low|a.high&b.high != 0 }

// All yields each square.
func (a Squares) All(yield func(Square) bool) {
	for half, word := range [2]uint64{a.low, a.high} {
		for ; word != 0; word &= word - 1 {
			if !yield(Square(64*half + bits.TrailingZeros64(word))) {
				return
			}
		}
	}
}

// corners returns the fences' places that have these squares at their lower left.
func (a Squares) corners() (places uint64) {
	for row := range Size - 2 {
		places |= a.low >> (Size * row) & 0xff << (8 * row)
	}
	return places | a.minus(Size*(Size-2)).low<<56
}

var rows = func() (all [Size]Squares) {
	for s := range Square(Size * Size) {
		all[s.Row()] = all[s.Row()].or(only(s))
	}
	return all
}()

var goalRows = [2]Squares{{high: 0x1ff << 8}, {low: 0x1ff}}

// Fence is a fence's place: 0 to 63 lie across, 64 to 127 upright, each by the square at its lower left.
type Fence uint8

// FenceAt returns the fence whose lower left square is in a file and row, both below 8.
func FenceAt(file, row int, upright bool) Fence {
	if upright {
		return Fence(64 + 8*row + file)
	}
	return Fence(8*row + file)
}

// Upright reports whether the fence runs from row to row.
func (f Fence) Upright() bool { return f >= 64 }

// Square is the square at the fence's lower left.
func (f Fence) Square() Square { return Square(f>>3&7*Size + f&7) }

func (f Fence) String() string { return f.Square().String() + "hv"[f>>6:f>>6+1] }

// Fences is a set of places: those across, and those upright.
type Fences [2]uint64

const firstFile, lastFile, firstRow, lastRow = 0x0101010101010101, 0x8080808080808080, 0xff, 0xff << 56

// Has reports whether f is in the set.
func (a Fences) Has(f Fence) bool { return a[f>>6&1]>>(f&63)&1 != 0 }

// Add puts f into the set.
func (a *Fences) Add(f Fence) { a[f>>6&1] |= 1 << (f & 63) }

func (a Fences) and(b Fences) Fences { return Fences{a[0] & b[0], a[1] & b[1]} }

// All yields each fence.
func (a Fences) All(yield func(Fence) bool) {
	for kind, places := range a {
		for ; places != 0; places &= places - 1 {
			if !yield(Fence(64*kind + bits.TrailingZeros64(places))) {
				return
			}
		}
	}
}

// Clashes returns the places that would overlap or cross one of these.
func (a Fences) Clashes() Fences {
	across, upright := a[0], a[1]
	return Fences{across | upright | across<<1&^firstFile | across>>1&^lastFile, across | upright | upright<<8 | upright>>8}
}

// Contacts returns the places that would touch these or the edge at one post at least, and at two.
func (a Fences) Contacts() (one, two Fences) {
	posts := a.Clashes()[0] | a.Clashes()[1]
	for kind, ends := range [2][2]uint64{{posts<<1 | firstFile, posts>>1 | lastFile}, {posts<<8 | firstRow, posts>>8 | lastRow}} {
		one[kind], two[kind] = posts|ends[0]|ends[1], posts&(ends[0]|ends[1])|ends[0]&ends[1]
	}
	return one, two
}

// Move is a Fence, or from FirstPawnMove on a pawn's move to a square.
type Move uint8

// FirstPawnMove is the move to a1.
const FirstPawnMove Move = 128

// PawnTo returns the move to a square.
func PawnTo(s Square) Move { return FirstPawnMove + Move(s) }

// To is where a pawn's move leads.
func (m Move) To() Square { return Square(m - FirstPawnMove) }

// IsFence reports whether the move places a fence.
func (m Move) IsFence() bool { return m < FirstPawnMove }

func (m Move) String() string {
	if m.IsFence() {
		return Fence(m).String()
	}
	return m.To().String()
}
