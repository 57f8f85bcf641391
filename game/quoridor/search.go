package quoridor

import (
	"math/bits"
	"slices"
	"time"

	"kickabout/game"
)

const (
	maxDepth = 24
	won      = 100_000
)

// searcher is iterative-deepening alpha-beta.
type searcher struct {
	deadline time.Time
	judge    func(b *Board, own, other int) int // for the mover, given both distances
	history  [2][128]int                        // how often each fence has refuted a move
	nodes    int
	stopped  bool
}

func pathDifference(_ *Board, own, other int) int { return other - own }

// stockWorth is what so many fences in hand are worth, in tenths of a step. The last ones count most.
var stockWorth = [11]int{0, 26, 46, 63, 78, 92, 105, 117, 128, 138, 147}

// prospects adds the fences in hand. A leader whom no fence can delay has all but won.
func prospects(b *Board, own, other int) int {
	ownStock, otherStock := b.Stock[b.Mover], b.Stock[b.Mover.Other()]
	value := 10*(other-own) + 5 + stockWorth[ownStock] - stockWorth[otherStock]
	switch {
	case otherStock == 0 && own < other:
		value += 500
	case ownStock == 0 && other < own-1:
		value -= 500
	}
	return value
}

func (s *searcher) best(b *Board, actions []Action, depth int) Action {
	for d := 1; d <= depth && !s.stopped && len(actions) > 1; d++ {
		alpha, shallower := -2*won, actions[0]
		for i, a := range actions {
			after := b.with(a)
			if value := -s.value(&after, d-1, -2*won, -alpha); value > alpha && !s.stopped {
				alpha = value
				copy(actions[1:i+1], actions[:i])
				actions[0] = a
			}
		}
		if alpha <= -won { // all is lost against perfect play, so make them prove it
			return shallower
		} else if alpha >= won {
			break
		}
	}
	return actions[0]
}

// value is the position's worth to its mover. An illegal position is worth so much that nobody moves into it.
func (s *searcher) value(b *Board, depth, alpha, beta int) int {
	own, other := b.Distance(b.Mover), b.Distance(b.Mover.Other())
	switch {
	case own < 0 || other < 0:
		return 3 * won
	case other == 0:
		return -won - depth
	case depth == 0:
		return s.judge(b, own, other)
	}
	if s.nodes++; s.stopped || s.nodes%256 == 0 && time.Now().After(s.deadline) {
		s.stopped = true
		return 0
	}
	var squares [5]Square
	run := b.run().To
	pawnMoves := b.PawnMoves(squares[:0])
	pawnMoves[slices.Index(pawnMoves, run)], pawnMoves[0] = pawnMoves[0], run
	for _, to := range pawnMoves {
		after := b.withPawn(to)
		if alpha = max(alpha, -s.value(&after, depth-1, -beta, -alpha)); alpha >= beta {
			return alpha
		}
	}
	var buffer [128]Fence
	fences, history := b.hindrances(b.Mover.Other(), buffer[:0]), &s.history[b.Mover]
	slices.SortFunc(fences, func(f, g Fence) int { return history[g] - history[f] })
	for _, f := range fences {
		after := b.withFence(f)
		if alpha = max(alpha, -s.value(&after, depth-1, -beta, -alpha)); alpha >= beta {
			history[f] += depth * depth
			break
		}
	}
	return alpha
}

// hindrances appends the free fences across one shortest way of a seat. Only
// those can lengthen it, so below the root no others are searched.
func (b *Board) hindrances(seat game.Seat, to []Fence) []Fence {
	if b.Stock[b.Mover] == 0 {
		return to
	}
	var rings [Size * Size]squares
	at, n := b.Pawns[seat], 0
	for rings[0] = goalRows[seat]; !rings[n].meets(only(at)); n++ {
		rings[n+1] = rings[n].or(b.around(rings[n]))
	}
	var across [2]uint64
	for ; n > 0; n-- {
		for _, step := range [...]Square{Size, -Size, 1, -1} {
			if b.passable(at, step) && rings[n-1].meets(only(at+step)) {
				markCrossing(&across, min(at, at+step), step == 1 || step == -1)
				at += step
				break
			}
		}
	}
	for kind, room := range b.room() {
		for places := across[kind] & room; places != 0; places &= places - 1 {
			to = append(to, Fence(64*kind+bits.TrailingZeros64(places)))
		}
	}
	return to
}

// markCrossing marks the two fences that would stop a step up or right from a square.
func markCrossing(fences *[2]uint64, from Square, sideways bool) {
	for back := range 2 {
		file, row := from.File()-back, from.Row()
		if sideways {
			file, row = from.File(), from.Row()-back
		}
		if min(file, row) >= 0 && max(file, row) < Size-1 {
			f := FenceAt(file, row, sideways)
			fences[f>>6] |= 1 << (f & 63)
		}
	}
}
