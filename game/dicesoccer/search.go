package dicesoccer

import (
	"math"
	"time"

	"kickabout/game"
)

const maxDepth = 8

// expectimax values positions by the chance of scoring the next goal, from -1 to 1.
type expectimax struct {
	deadline time.Time // or zero for none
	nodes    int
	stopped  bool
}

// search deepens until the deadline; the first ply always finishes.
func search(b Board, seat game.Seat, steps []Step, depth int, deadline time.Time) Step {
	best, e := steps[0], expectimax{deadline: deadline}
	for d := 1; d <= depth && len(steps) > 1; d++ {
		choice, top := best, math.Inf(-1)
		for _, step := range steps {
			if value := e.after(b, seat, step, d); value > top {
				choice, top = step, value
			}
		}
		if e.stopped {
			break
		}
		best = choice
	}
	return best
}

// after returns the value of a step to the seat that makes it.
func (e *expectimax) after(b Board, seat game.Seat, step Step, depth int) float64 {
	if b.play(seat, step) != "" {
		return 1
	}
	if depth == 1 {
		return squash(b.promise(seat) - b.promise(seat.Other()))
	}
	if e.nodes++; e.stopped || e.nodes%64 == 0 && !e.deadline.IsZero() && time.Now().After(e.deadline) {
		e.stopped = true
		return 0
	}
	var buffer [3 * TeamSize]Step
	var byPiece [TeamSize]float64 // a piece's best step serves every roll that lets it move
	var known [TeamSize]bool
	total := 0.0
	for roll := 1; roll <= 6; roll++ {
		best, replies := -1.0, b.steps(seat.Other(), roll, buffer[:0])
		for i, reply := range replies {
			if first := i == 0 || replies[i-1].Piece != reply.Piece; first && !known[reply.Piece] {
				byPiece[reply.Piece] = -1
			}
			if !known[reply.Piece] {
				byPiece[reply.Piece] = max(byPiece[reply.Piece], e.after(b, seat.Other(), reply, depth-1))
			}
			known[reply.Piece] = known[reply.Piece] || i == len(replies)-1 || replies[i+1].Piece != reply.Piece
			best = max(best, byPiece[reply.Piece])
		}
		total += best
	}
	return -0.999 * total / 6 // a sooner goal is a better one
}

func squash(x float64) float64 { return x / (1 + math.Abs(x)) }

// threat is what a piece is worth by the steps that it still needs to score.
var threat = [Ranks]float64{0, 1, 0.55, 0.3, 0.16, 0.08, 0.04, 0.02, 0.01}

// promise estimates a side's attack: pieces near the goal and in line with it,
// numbers that cannot move and so leave a free choice, and an empty goal.
func (b *Board) promise(seat game.Seat) float64 {
	target, attack, free := goals[seat.Other()], 0.0, 0.0
	movable := [7]bool{}
	for piece, at := range b.Pieces[seat] {
		steps, aside := abs(target.Rank()-at.Rank()), abs(target.Lane()-at.Lane())
		if aside <= steps {
			attack += threat[steps]
		}
		for _, to := range ahead[seat][at] {
			movable[Shirt(piece)] = movable[Shirt(piece)] || !b.Taken(to)
		}
	}
	for _, can := range movable[1:] {
		if !can {
			free++
		}
	}
	if b.Taken(target) {
		attack *= 0.45
	}
	return attack * (1 + 0.35*free)
}

func abs(x int) int { return max(x, -x) }
