// Package board holds the rules of Quoridor, on bitboards.
package board

import (
	"math/bits"
	"slices"

	"kickabout/game"
)

// Why a fence cannot be placed.
var (
	ErrNoFences = game.Refuse("no-fences")
	ErrCrosses  = game.Refuse("fence-crosses")
	ErrOverlaps = game.Refuse("fence-overlaps")
	ErrShutsIn  = game.Refuse("fence-shuts-in")
)

// Board is a position.
type Board struct {
	Pawns  [2]Square
	Stock  [2]int8 // fences left
	Mover  game.Seat
	fences Fences
	north  Squares // squares with a way to the row above
	east   Squares // squares with a way to the file on the right
}

// Start returns the opening position.
func Start() Board {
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

func (b *Board) around(s Squares) Squares {
	return s.and(b.north).plus(Size).or(s.minus(Size).and(b.north)).or(s.and(b.east).plus(1)).or(s.minus(1).and(b.east))
}

// Distance is the length of a seat's shortest way home, or -1 if there is none. Pawns do not block it.
func (b *Board) Distance(seat game.Seat) int {
	return distance(only(b.Pawns[seat]), goalRows[seat], b.north, b.east)
}

// distance is the engine's hot spot, so it works on plain uint64s rather than Squares.
func distance(from, to, north, east Squares) int {
	low, high := from.low, from.high
	for steps := 0; ; steps++ {
		if low&to.low|high&to.high != 0 {
			return steps
		}
		up, right := low&north.low, low&east.low
		widerLow := low | up<<Size | (low>>Size|high<<(64-Size))&north.low | right<<1 | (low>>1|high<<63)&east.low
		widerHigh := high | high&north.high<<Size | up>>(64-Size) | high>>Size&north.high |
			high&east.high<<1 | right>>63 | high>>1&east.high
		if widerLow == low && widerHigh == high {
			return -1
		}
		low, high = widerLow, widerHigh
	}
}

// room returns the places where a fence would neither overlap nor cross another.
func (b *Board) room() Fences {
	taken := b.fences.Clashes()
	return Fences{^taken[0], ^taken[1]}
}

// cuts holds for each fence the squares whose way north, and whose way east, it stops.
var cuts = func() (all [128][2]Squares) {
	for f := range Fence(128) {
		if corner := only(f.Square()); f.Upright() {
			all[f][1] = corner.or(corner.plus(Size))
		} else {
			all[f][0] = corner.or(corner.plus(1))
		}
	}
	return all
}()

func (b *Board) put(f Fence) {
	b.north, b.east = b.north.except(cuts[f][0]), b.east.except(cuts[f][1])
	b.fences.Add(f)
}

// Make plays a move that is known to be legal.
func Make(b *Board, m Move) {
	if m.IsFence() {
		b.put(Fence(m))
		b.Stock[b.Mover]--
	} else {
		b.Pawns[b.Mover] = m.To()
	}
	b.Mover ^= 1
}

// After is Make on a copy.
func After(b Board, m Move) *Board {
	Make(&b, m)
	return &b
}

// Fences appends the fences that the mover may place.
func (b *Board) Fences(to []Fence) []Fence {
	if b.Stock[b.Mover] == 0 {
		return to
	}
	var s Survey
	s.Take(b)
	return slices.AppendSeq(to, s.Legal.All)
}

// Moves returns the mover's legal moves, those of the pawn first.
func Moves(b *Board) (all []Move) {
	for _, to := range b.PawnMoves(nil) {
		all = append(all, PawnTo(to))
	}
	for _, f := range b.Fences(nil) {
		all = append(all, Move(f))
	}
	return all
}

// CheckFence returns a Refusal that says why the mover may not place f, or nil.
func (b *Board) CheckFence(f Fence) error {
	switch after := After(*b, Move(f)); {
	case b.Stock[b.Mover] == 0:
		return ErrNoFences
	case b.fences.Has(f ^ 64):
		return ErrCrosses.With("Text", f.String())
	case !b.room().Has(f):
		return ErrOverlaps.With("Text", f.String())
	case after.Distance(0) < 0 || after.Distance(1) < 0:
		return ErrShutsIn.With("Text", f.String())
	}
	return nil
}

// Key is all that tells one position from another.
type Key struct {
	Fences Fences
	Pawns  [2]Square
	Stock  [2]int8
	Mover  int8
}

// KeyOf returns a position's key.
func KeyOf(b *Board) Key { return Key{b.fences, b.Pawns, b.Stock, int8(b.Mover)} }

var empty = Start()

// Board is the reverse of KeyOf.
func (k Key) Board() Board {
	b := empty
	b.Pawns, b.Stock, b.Mover = k.Pawns, k.Stock, game.Seat(k.Mover)
	for f := range k.Fences.All {
		b.put(f)
	}
	return b
}

// Hash returns a position's 64-bit hash.
func Hash(b *Board) uint64 {
	h := uint64(b.Pawns[0]) | uint64(b.Pawns[1])<<8 | uint64(b.Stock[0])<<16 | uint64(b.Stock[1])<<24 | uint64(b.Mover)<<32
	for _, word := range [3]uint64{0x243f6a8885a308d3, b.fences[0], b.fences[1]} {
		high, low := bits.Mul64(h^word, 0x9e3779b97f4a7c15)
		h = high ^ low
	}
	return h
}
