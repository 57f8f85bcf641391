package engine

import (
	"slices"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// Solver decides exactly whether a seat can be home within so many turns of its own, whatever the other does.
type Solver struct {
	// Effort is how many more positions it may look at. Once that is below 0, it finds no further win.
	Effort int

	seat   game.Seat
	known  map[board.Key]bounds
	survey board.Survey
	sprint sprint
}

// bounds holds the most turns known not to be enough, and the fewest known to be; 0 is none.
type bounds struct{ tooFew, enough int8 }

// NewSolver returns a solver for one seat's wins.
func NewSolver(seat game.Seat, effort int) *Solver {
	return &Solver{Effort: effort, seat: seat, known: map[board.Key]bounds{}}
}

// Wins counts the turn under way too, if it is the seat's.
func (s *Solver) Wins(b *board.Board, turns int) bool {
	if winner := b.Winner(); winner != game.Nobody || turns <= 0 {
		return winner == s.seat
	}
	key := board.KeyOf(b)
	known := s.known[key]
	if turns <= int(known.tooFew) || known.enough != 0 && turns >= int(known.enough) {
		return turns > int(known.tooFew)
	}
	if s.Effort--; s.Effort < 0 {
		return false
	}
	wins := s.search(b, turns)
	if s.Effort < 0 {
		return false
	}
	if known = s.known[key]; wins {
		known.enough = int8(turns)
	} else {
		known.tooFew = int8(turns)
	}
	s.known[key] = known
	return wins
}

func (s *Solver) search(b *board.Board, turns int) bool {
	s.survey.Measure(b)
	length, own := s.survey.Ways[s.seat].Length, b.Mover == s.seat
	if length > 2*turns { // even a jump each turn is too slow
		return false
	}
	if plies := s.sprint.verdict(b, &s.survey); plies != 0 && (plies > 0) != own {
		return false
	} else if plies != 0 && length <= turns {
		return true
	}
	if own {
		return slices.ContainsFunc(s.ordered(b), func(m board.Move) bool { return s.Wins(board.After(*b, m), turns-1) })
	}
	return !slices.ContainsFunc(s.ordered(b), func(m board.Move) bool { return !s.Wins(board.After(*b, m), turns) })
}

// ByGain returns a running position's moves, first those that gain most in the race.
func ByGain(b *board.Board) []board.Move {
	var s Solver
	s.survey.Measure(b)
	return s.ordered(b)
}

// ordered returns a measured position's moves, first those that gain most in the race.
func (s *Solver) ordered(b *board.Board) (moves []board.Move) {
	own, other := &s.survey.Ways[b.Mover], &s.survey.Ways[b.Mover.Other()]
	var gains [256]int
	for _, to := range b.PawnMoves(nil) {
		moves, gains[board.PawnTo(to)] = append(moves, board.PawnTo(to)), own.Length-own.From(to)
	}
	if b.Stock[b.Mover] > 0 {
		s.survey.TryFences(b)
		for f := range s.survey.Legal.All {
			moves, gains[f] = append(moves, board.Move(f)), int(other.Delays[f]-own.Delays[f])
		}
	}
	slices.SortStableFunc(moves, func(x, y board.Move) int { return gains[y] - gains[x] })
	return moves
}
