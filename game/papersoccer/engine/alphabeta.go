package engine

import (
	"cmp"
	"slices"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// AlphaBeta is iterative-deepening alpha-beta with a whole turn to a ply. No
// level uses it: it is the yardstick that the arena holds the engine against.
type AlphaBeta struct {
	judge
	turns   *pitch.Turns
	plies   [maxPlies]tree
	limits  Limits
	stopped bool
}

const (
	maxPlies       = 32
	turnsPerNode   = 200
	alphaBetaWidth = 24
)

// NewAlphaBeta returns a search over n. With no network it is the plain
// engine, which likes the ball near its own goal.
func NewAlphaBeta(n *network.Network) *AlphaBeta {
	a := &AlphaBeta{turns: pitch.NewTurns(1 << 12)}
	if n != nil {
		a.evaluator, a.cache = network.NewEvaluator(n), NewCache(16)
	}
	return a
}

// Search returns the best turn of the deepest search that the limits allow.
func (a *AlphaBeta) Search(p *pitch.Position, limits Limits) (best Choice) {
	a.limits, a.stopped, a.evaluations = limits, false, 0
	root := a.list(p, 0)
	best = Choice{slices.Clone(root.turn(&root.edges[0])), root.edges[0].score}
	for depth := 2; depth < maxPlies && !a.stopped && !best.Score.Won() && !best.Score.Lost(); depth++ {
		alpha := -Win
		for i := range root.edges {
			e := &root.edges[i]
			if e.score = a.below(p, root, e, 0, depth, alpha, Win); a.stopped {
				break
			}
			if e.score > alpha {
				alpha, best = e.score, Choice{slices.Clone(root.turn(e)), e.score}
			}
		}
		root.sort()
	}
	return best
}

func (t *tree) sort() {
	slices.SortStableFunc(t.edges, func(a, b edge) int { return cmp.Compare(b.score, a.score) })
}

func (a *AlphaBeta) list(p *pitch.Position, ply int) *tree {
	found := &a.plies[ply]
	found.reset()
	for a.turns.Start(p, alphaBetaWidth); len(found.edges) < turnsPerNode && a.turns.Next(); {
		after, steps := *p, a.turns.Steps()
		after.Play(steps)
		if a.evaluator != nil {
			found.add(steps, a.turn(p.Mover, &after))
		} else {
			found.add(steps, plainScore(p.Mover, &after))
		}
	}
	found.sort()
	return found
}

func plainScore(mover pitch.Side, after *pitch.Position) Score {
	switch {
	case after.Ending != pitch.Running:
		return ended(mover, after)
	case after.CanScore():
		return (Win - 1).before()
	}
	return -100 * Score(after.RowsUp(mover))
}

// below searches the position after turn e and returns the turn's score.
func (a *AlphaBeta) below(p *pitch.Position, from *tree, e *edge, ply, depth int, alpha, beta Score) Score {
	if depth == 1 || e.score.Won() || e.score.Lost() {
		return e.score
	}
	if a.stopped = a.stopped || a.limits.reached(a.evaluations); a.stopped {
		return 0
	}
	after := *p
	after.Play(from.turn(e))
	found, best := a.list(&after, ply+1), -Win
	for i := range found.edges {
		best = max(best, a.below(&after, found, &found.edges[i], ply+1, depth-1, max(-beta, best), -alpha))
		if best >= -alpha {
			break
		}
	}
	if !a.stopped && !best.Won() && !best.Lost() {
		a.cache.put(after.Hash(), best) // a bound only, but it orders the next iteration
	}
	return best.before()
}
