package engine

import (
	"slices"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// sprint proves that a pawn wins by running, against an opponent who has no fences but may get in its way.
type sprint struct {
	board    board.Board
	runner   game.Seat
	distance [2][cells]int8
	// known holds stamp where the runner, to move, is known to win, and stamp+1 where it is known not to.
	known [cells][cells]uint32
	stamp uint32
}

// verdict returns a measured position's plies to the end, positive if its mover wins, or 0 if no sprint decides it.
func (s *sprint) verdict(b *board.Board, survey *board.Survey) int {
	for _, runner := range [2]game.Seat{b.Mover, b.Mover.Other()} {
		own, other := &survey.Ways[runner], &survey.Ways[runner.Other()]
		if b.Stock[runner.Other()] > 0 || own.Length > other.Length+1 {
			continue
		}
		s.board, s.runner, s.stamp = *b, runner, s.stamp+2
		own.Distances(&s.distance[0])
		other.Distances(&s.distance[1])
		switch at, rival := b.Pawns[runner], b.Pawns[runner.Other()]; {
		case runner == b.Mover && s.runs(at, rival):
			return 2*own.Length - 1
		case runner != b.Mover && s.withstands(at, rival):
			return -2 * own.Length
		}
	}
	return 0
}

func (s *sprint) steps(mover game.Seat, at, rival board.Square, buffer *[5]board.Square) []board.Square {
	s.board.Pawns[s.runner], s.board.Pawns[s.runner.Other()], s.board.Mover = at, rival, mover
	return s.board.PawnMoves(buffer[:0])
}

func (s *sprint) runs(at, rival board.Square) bool {
	left := &s.distance[0]
	if left[rival] > left[at] { // it is behind, and can never come next to the runner
		return left[at] <= s.distance[1][rival]
	}
	if known := s.known[at][rival]; known >= s.stamp {
		return known == s.stamp
	}
	var buffer [5]board.Square
	for _, to := range s.steps(s.runner, at, rival, &buffer) {
		if left[to] == 0 || left[to] < left[at] && s.withstands(to, rival) {
			s.known[at][rival] = s.stamp
			return true
		}
	}
	s.known[at][rival] = s.stamp + 1
	return false
}

func (s *sprint) withstands(at, rival board.Square) bool {
	var buffer [5]board.Square
	for _, to := range s.steps(s.runner.Other(), at, rival, &buffer) {
		if s.distance[1][to] == 0 || !s.runs(at, to) {
			return false
		}
	}
	return true
}

// race is the exact solution for all places of the pawns, once no fences are left.
// By mover and pawns it holds the plies to the end plus one, negative if the mover loses, or 0 for a draw.
type race [2][cells][cells]int16

func (r *race) at(b *board.Board) *int16 { return &r[b.Mover][b.Pawns[0]][b.Pawns[1]] }

// solveRace works back from the ends, a ply at a time.
func solveRace(b board.Board) *race {
	type place struct {
		verdict *int16
		next    []*int16
	}
	r, seen := new(race), new(race)
	var open []place
	for queue := []board.Board{b}; len(queue) > 0; queue = queue[1:] {
		b := queue[0]
		if b.Winner() != game.Nobody {
			*r.at(&b) = -1
			continue
		}
		p := place{verdict: r.at(&b)}
		for _, to := range b.PawnMoves(nil) {
			after := board.After(b, board.PawnTo(to))
			if p.next = append(p.next, r.at(after)); *seen.at(after) == 0 {
				*seen.at(after), queue = 1, append(queue, *after)
			}
		}
		open = append(open, p)
	}
	for level, before := int16(2), 0; len(open) != before; level++ {
		before = len(open)
		open = slices.DeleteFunc(open, func(p place) bool {
			if level%2 == 0 && slices.ContainsFunc(p.next, func(v *int16) bool { return *v < 0 }) {
				*p.verdict = level
			} else if level%2 == 1 && !slices.ContainsFunc(p.next, func(v *int16) bool { return *v <= 0 }) {
				*p.verdict = -level
			}
			return *p.verdict != 0
		})
	}
	return r
}

// raceChoices returns the exact worth of moves where no fences are left.
func raceChoices(b *board.Board, moves []board.Move) (choices []Choice) {
	r := solveRace(*b)
	for _, m := range moves {
		c := Choice{Move: m, Plies: -int(*r.at(board.After(*b, m)))}
		c.Worth = float32(min(max(c.Plies, -1), 1))
		choices = append(choices, c)
	}
	return choices
}
