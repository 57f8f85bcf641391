// Package dicesoccer holds the rules of Dice Soccer and its AI.
package dicesoccer

import "kickabout/game"

// The board's size. Of the first and last rank only the middle cell exists.
const (
	Lanes = 5
	Ranks = 9
	// TeamSize counts the keeper, who is piece 0.
	TeamSize = 11
)

// Cell is a place on the board, row by row from seat 0's goal.
type Cell int8

// Lane counts from seat 0's left.
func (c Cell) Lane() int { return int(c) % Lanes }

// Rank counts from seat 0's goal.
func (c Cell) Rank() int { return int(c) / Lanes }

// String writes a cell as in c5.
func (c Cell) String() string { return string([]byte{'a' + byte(c.Lane()), '1' + byte(c.Rank())}) }

// Exists reports whether the board has the cell.
func (c Cell) Exists() bool {
	return c >= 0 && c.Rank() < Ranks && (c.Lane() == Lanes/2 || c.Rank() > 0 && c.Rank() < Ranks-1)
}

// ParseCell reads what String writes.
func ParseCell(text string) (Cell, bool) {
	if len(text) != 2 || text[0] < 'a' || text[0] >= 'a'+Lanes || text[1] < '1' || text[1] >= '1'+Ranks {
		return 0, false
	}
	c := Cell(text[1]-'1')*Lanes + Cell(text[0]-'a')
	return c, c.Exists()
}

// goals holds the cell that each seat defends.
var goals = [2]Cell{Lanes / 2, Lanes*Ranks - 1 - Lanes/2}

// ahead holds, by seat and cell, where a piece could step to on an empty board, in the order of the lanes.
var ahead = func() (table [2][Lanes * Ranks][]Cell) {
	for from := range Cell(Lanes * Ranks) {
		for to := range Cell(Lanes * Ranks) {
			if sideways := to.Lane() - from.Lane(); to.Exists() && from.Exists() && to.Rank() == from.Rank()+1 && sideways*sideways <= 1 {
				table[0][from], table[1][to] = append(table[0][from], to), append(table[1][to], from)
			}
		}
	}
	return table
}()

// Shirt returns the number that a piece wears.
func Shirt(piece int) int { return (piece+1)/2 + 1 }

// Board is where the pieces stand.
type Board struct {
	Pieces [2][TeamSize]Cell
	taken  uint64
}

// Step is a piece's move.
type Step struct {
	Piece    int
	From, To Cell
}

// Move writes the step as in b3c4.
func (s Step) Move() game.Move { return game.Move(s.From.String() + s.To.String()) }

// lineUp shuffles both teams into their second and third ranks.
func lineUp(draws string) (b Board) {
	for seat := range b.Pieces {
		team := &b.Pieces[seat]
		team[0] = goals[0]
		for i := 1; i < TeamSize; i++ {
			j := 1 + int(draws[seat*TeamSize+i]-'0')
			team[i], team[j] = team[j], Cell(Lanes+i-1)
		}
		for i := range team {
			if seat == 1 {
				team[i] = Lanes*Ranks - 1 - team[i]
			}
			b.taken |= 1 << team[i]
		}
	}
	return b
}

// Taken reports whether a piece stands on the cell.
func (b *Board) Taken(c Cell) bool { return b.taken>>c&1 != 0 }

func (b *Board) stepsOf(seat game.Seat, first, last int, steps []Step) []Step {
	for piece := first; piece <= last; piece++ {
		from := b.Pieces[seat][piece]
		for _, to := range ahead[seat][from] {
			if !b.Taken(to) {
				steps = append(steps, Step{piece, from, to})
			}
		}
	}
	return steps
}

// steps appends what a roll allows: the steps of the pieces with that number, or any step if those cannot move.
func (b *Board) steps(seat game.Seat, roll int, steps []Step) []Step {
	if forced := b.stepsOf(seat, max(2*roll-3, 0), 2*roll-2, steps); len(forced) > len(steps) {
		return forced
	}
	return b.stepsOf(seat, 0, TeamSize-1, steps)
}

func (b *Board) stuck(seat game.Seat) bool {
	for _, from := range b.Pieces[seat] {
		for _, to := range ahead[seat][from] {
			if !b.Taken(to) {
				return false
			}
		}
	}
	return true
}

// play makes a step and returns why it scores, or "".
func (b *Board) play(seat game.Seat, s Step) game.Reason {
	b.Pieces[seat][s.Piece] = s.To
	b.taken ^= 1<<s.From | 1<<s.To
	switch {
	case s.To == goals[seat.Other()]:
		return "goal"
	case b.stuck(seat.Other()):
		return "no-move"
	}
	return ""
}
