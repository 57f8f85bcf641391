// Package quoridor holds the rules of Quoridor and its AI.
package quoridor

import "kickabout/game/quoridor/internal/board"

// Size is the number of squares along a side.
const Size = board.Size

// Square counts row by row from a1. Seat 0 starts on e1 and heads for row 9.
type Square = board.Square

// Fence is a fence's place: 0 to 63 lie across, 64 to 127 upright, each by the square at its lower left.
type Fence = board.Fence

// FenceAt returns the fence whose lower left square is in a file and row, both below 8.
func FenceAt(file, row int, upright bool) Fence { return board.FenceAt(file, row, upright) }
