// Package quoridor holds the rules of Quoridor, on bitboards, and its AI.
package quoridor

import (
	"math/bits"

	"kickabout/game"
)

// Size is the number of squares along a side.
const Size = 9

// Square counts row by row from a1. Seat 0 starts on e1 and heads for row 9.
type Square int8

// File is the square's column, from 0 for a.
func (s Square) File() int { return int(s) % Size }

// Row counts from 0 for row 1.
func (s Square) Row() int { return int(s) / Size }

func (s Square) String() string { return string([]byte{'a' + byte(s.File()), '1' + byte(s.Row())}) }

// squares is a bitboard of the 81 squares.
type squares struct{ low, high uint64 }

func only(s Square) squares {
	if s < 64 {
		return squares{low: 1 << s}
	}
	return squares{high: 1 << (s - 64)}
}

func (a squares) and(b squares) squares    { return squares{a.low & b.low, a.high & b.high} }
func (a squares) or(b squares) squares     { return squares{a.low | b.low, a.high | b.high} }
func (a squares) except(b squares) squares { return squares{a.low &^ b.low, a.high &^ b.high} }
func (a squares) plus(n uint) squares      { return squares{a.low << n, a.high<<n | a.low>>(64-n)} }
func (a squares) minus(n uint) squares     { return squares{a.low>>n | a.high<<(64-n), a.high >> n} }
func (a squares) meets(b squares) bool     { return a.low&b.low|a.high&b.high != 0 }

var goalRows = [2]squares{{high: 0x1ff << 8}, {low: 0x1ff}}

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

// Board is a position.
type Board struct {
	Pawns  [2]Square
	Stock  [2]int8 // fences left
	Mover  game.Seat
	fences [2]uint64 // across, upright
	north  squares   // squares with a way to the row above
	east   squares   // squares with a way to the file on the right
}

func newBoard() Board {
	b := Board{Pawns: [2]Square{4, 76}, Stock: [2]int8{10, 10}}
	for s := range Square(Size * Size) {
		if s.Row() < Size-1 {
			b.north = b.north.or(only(s))
		}
		if s.File() < Size-1 {
			b.east = b.east.or(only(s))
		}
	}
	return b
}

// Winner returns the seat whose pawn is home, or game.Nobody.
func (b *Board) Winner() game.Seat {
	for seat, pawn := range b.Pawns {
		if only(pawn).meets(goalRows[seat]) {
			return game.Seat(seat)
		}
	}
	return game.Nobody
}

// passable reports that no fence or edge stops a step of 1 or Size, either way.
func (b *Board) passable(from, step Square) bool {
	lower := min(from, from+step)
	if step == 1 || step == -1 {
		return lower >= 0 && b.east.meets(only(lower))
	}
	return lower >= 0 && b.north.meets(only(lower))
}

// PawnMoves appends the squares that the mover's pawn may go to.
func (b *Board) PawnMoves(to []Square) []Square {
	own, other := b.Pawns[b.Mover], b.Pawns[b.Mover.Other()]
	for _, step := range [...]Square{Size, 1, -Size, -1} {
		switch {
		case !b.passable(own, step):
		case own+step != other:
			to = append(to, own+step)
		case b.passable(other, step):
			to = append(to, other+step)
		default:
			for _, side := range [...]Square{Size / step, -Size / step} {
				if b.passable(other, side) {
					to = append(to, other+side)
				}
			}
		}
	}
	return to
}

func (b *Board) around(s squares) squares {
	return s.and(b.north).plus(Size).or(s.minus(Size).and(b.north)).or(s.and(b.east).plus(1)).or(s.minus(1).and(b.east))
}

// Distance is the length of a seat's shortest way home, or -1 if there is none. Pawns do not block it.
func (b *Board) Distance(seat game.Seat) int {
	reached := only(b.Pawns[seat])
	for steps := 0; ; steps++ {
		if reached.meets(goalRows[seat]) {
			return steps
		}
		wider := reached.or(b.around(reached))
		if wider == reached {
			return -1
		}
		reached = wider
	}
}

// room returns the places where a fence would neither overlap nor cross another.
func (b *Board) room() [2]uint64 {
	const firstFile, lastFile = 0x0101010101010101, 0x8080808080808080
	across, upright := b.fences[0], b.fences[1]
	return [2]uint64{^(across | upright | across<<1&^firstFile | across>>1&^lastFile), ^(across | upright | upright<<8 | upright>>8)}
}

// withFence returns the board after the mover places f.
func (b Board) withFence(f Fence) Board {
	corner := only(f.Square())
	if f.Upright() {
		b.east = b.east.except(corner.or(corner.plus(Size)))
	} else {
		b.north = b.north.except(corner.or(corner.plus(1)))
	}
	b.fences[f>>6] |= 1 << (f & 63)
	b.Stock[b.Mover]--
	b.Mover = b.Mover.Other()
	return b
}

func (b Board) withPawn(to Square) Board {
	b.Pawns[b.Mover], b.Mover = to, b.Mover.Other()
	return b
}

func (b *Board) bothHaveAWay() bool { return b.Distance(0) >= 0 && b.Distance(1) >= 0 }

// Fences appends the fences that the mover may place.
func (b *Board) Fences(to []Fence) []Fence {
	if b.Stock[b.Mover] == 0 {
		return to
	}
	for kind, places := range b.room() {
		for ; places != 0; places &= places - 1 {
			f := Fence(64*kind + bits.TrailingZeros64(places))
			if after := b.withFence(f); after.bothHaveAWay() {
				to = append(to, f)
			}
		}
	}
	return to
}

// CheckFence returns a Refusal that says why the mover may not place f, or nil.
func (b *Board) CheckFence(f Fence) error {
	after, bit := b.withFence(f), uint64(1)<<(f&63)
	switch {
	case b.Stock[b.Mover] == 0:
		return errNoFences
	case b.fences[1-f>>6]&bit != 0:
		return errCrosses.With("Text", f.String())
	case b.room()[f>>6]&bit == 0:
		return errOverlaps.With("Text", f.String())
	case !after.bothHaveAWay():
		return errShutsIn.With("Text", f.String())
	}
	return nil
}
