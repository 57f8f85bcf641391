// Package quoridor holds the rules of Quoridor and its AI.
package quoridor

import (
	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// Size is the number of squares along a side.
const Size = board.Size

// Square counts row by row from a1. Seat 0 starts on e1 and heads for row 9.
type Square int8

// File returns 0 for a.
func (s Square) File() int { return board.Square(s).File() }

// Row returns 0 for row 1.
func (s Square) Row() int { return board.Square(s).Row() }

func (s Square) String() string { return board.Square(s).String() }

// Fence is a fence's place: 0 to 63 lie across, 64 to 127 upright, each by the square at its lower left.
type Fence uint8

// FenceAt returns the fence whose lower left square is in a file and row, both below 8.
func FenceAt(file, row int, upright bool) Fence { return Fence(board.FenceAt(file, row, upright)) }

// Upright reports that the fence runs between two files.
func (f Fence) Upright() bool { return board.Fence(f).Upright() }

// Square returns the square at the fence's lower left.
func (f Fence) Square() Square { return Square(board.Fence(f).Square()) }

func (f Fence) String() string { return board.Fence(f).String() }

// Board is a position. It keeps the engine's bitboards out of the exported API.
type Board struct {
	Pawns  [2]Square
	Stock  [2]int8 // fences left
	Mover  game.Seat
	fenced board.Board // only its fences count
}

func unpack(b board.Board) Board {
	return Board{[2]Square{Square(b.Pawns[0]), Square(b.Pawns[1])}, b.Stock, b.Mover, b}
}

func (b *Board) packed() *board.Board {
	p := b.fenced
	p.Pawns, p.Stock, p.Mover = [2]board.Square{board.Square(b.Pawns[0]), board.Square(b.Pawns[1])}, b.Stock, b.Mover
	return &p
}

// Winner returns the seat that has reached its row, or game.Nobody.
func (b *Board) Winner() game.Seat { return b.packed().Winner() }

// Distance returns the steps from a seat's pawn to its row, or -1 if it is shut in.
func (b *Board) Distance(seat game.Seat) int { return b.packed().Distance(seat) }

// PawnMoves appends the squares that the mover's pawn can go to.
func (b *Board) PawnMoves(to []Square) []Square {
	for _, s := range b.packed().PawnMoves(nil) {
		to = append(to, Square(s))
	}
	return to
}

// Fences appends the fences that the mover can place.
func (b *Board) Fences(to []Fence) []Fence {
	for _, f := range b.packed().Fences(nil) {
		to = append(to, Fence(f))
	}
	return to
}

// CheckFence says why the mover cannot place a fence.
func (b *Board) CheckFence(f Fence) error { return b.packed().CheckFence(board.Fence(f)) }
