package engine

import (
	"cmp"
	"slices"
	"sync"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// allButWon is where estimates stop telling a quick win from a slow one, so the solver gets more of the time.
const allButWon = Sure - Sure/50

// Choice is a turn with its score for the side that plays it.
type Choice struct {
	Turn  pitch.Steps
	Score Score
}

// Searcher runs one best-first minimax search at a time and reuses its memory.
type Searcher struct {
	cache   *Cache
	workers []*worker
	solver  *Solver

	mu   sync.Mutex // guards the tree while helpers run
	tree tree
	root pitch.Position
}

// NewSearcher returns a searcher that shares cache, which may be nil.
func NewSearcher(cache *Cache, style Style) *Searcher {
	solver := NewSolver()
	solver.hasty = true
	return &Searcher{cache: cache, solver: solver, tree: tree{Style: style, byHash: map[uint64]int32{}}}
}

func (s *Searcher) worker(i int, n *network.Network) *worker {
	if i == len(s.workers) {
		s.workers = append(s.workers, &worker{turns: pitch.NewTurns(1 << 14)})
	}
	w := s.workers[i]
	if w.evaluator == nil || w.evaluator.Network != n {
		w.evaluator = network.NewEvaluator(n)
		clear(w.memo[:])
	}
	w.style, w.cache, w.evaluations, w.turns.LongTurns = &s.tree.Style, s.cache, 0, s.tree.LongTurns
	return w
}

// Search returns the best turn in a running position.
func (s *Searcher) Search(n *network.Network, p *pitch.Position, limits Limits) Choice {
	choice := s.choose(n, p, limits)
	// A best-first proof need not be the shortest one.
	switch plies := choice.Score.plies(); {
	case plies > 2 && choice.Score.Lost():
		return s.longestDefence(n, limits)
	case plies > 2 && choice.Score.Won():
		if win, ok := s.quickestWin(n, min(plies/2, solverDepth), limits); ok {
			return win
		}
	}
	return choice
}

// choose shares the limits between the tree and the solver.
func (s *Searcher) choose(n *network.Network, p *pitch.Position, limits Limits) Choice {
	opening := &s.tree.opening
	searching, guarding := limits.reserve(opening.guard)
	s.Grow(n, p, searching.share(0.5))
	if !s.tree.nodes[0].score.proven() {
		if win, ok := s.overlookedWin(n, searching); ok {
			return win
		}
		s.growOn(n, searching)
		if opening.guard > 0 {
			s.guard(n, guarding)
		}
	}
	best := s.tree.best()
	return Choice{slices.Clone(s.tree.turn(best)), best.score}
}

// overlookedWin asks the solver, since the search may never visit a winning turn that the network misjudges.
func (s *Searcher) overlookedWin(n *network.Network, limits Limits) (Choice, bool) {
	if attack := s.tree.opening.attack; attack > 0 {
		if win, ok := s.winByAttacks(n, limits.share(attack)); ok {
			return win, true
		}
	}
	if s.tree.nodes[0].score >= allButWon {
		return s.quickestWin(n, solverDepth, limits.share(0.5))
	}
	return s.quickestWin(n, 3, limits.share(1.0/16))
}

// Grow builds the tree below p until a limit or a proof is reached.
func (s *Searcher) Grow(n *network.Network, p *pitch.Position, limits Limits) {
	s.root = *p
	s.tree.reset()
	clear(s.tree.byHash)
	for _, w := range s.workers {
		if clear(w.bias[:]); s.cache == nil { // without a cache, a search owes nothing to earlier ones
			clear(w.form[:])
		}
	}
	first := s.worker(0, n)
	first.position = *p
	s.tree.nodes = append(s.tree.nodes, node{visits: 1})
	s.attach(0, first, first.expand(s.tree.FirstWidth, true))
	s.growOn(n, limits)
}

func (s *Searcher) growOn(n *network.Network, limits Limits) {
	first := s.workers[0]
	var helpers sync.WaitGroup
	for i := range limits.Helpers {
		w := s.worker(i+1, n)
		helpers.Go(func() {
			for limits.Spare() && !limits.reached(w.evaluations) && s.visit(w) {
			}
		})
	}
	for !limits.reached(first.evaluations) && s.visit(first) {
	}
	helpers.Wait()
}

// Choices returns the root's turns after a search, best first.
func (s *Searcher) Choices() []Choice {
	edges := slices.Clone(s.tree.edgesOf(&s.tree.nodes[0]))
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(s.tree.rank(&b), s.tree.rank(&a)) })
	choices := make([]Choice, len(edges))
	for i := range edges {
		choices[i] = Choice{slices.Clone(s.tree.turn(&edges[i])), edges[i].score}
	}
	return choices
}

// Walk reports each position that the last search expanded below its root,
// with the steps that lead there and its score for its mover.
func (s *Searcher) Walk(report func(steps pitch.Steps, score Score, visits int)) {
	reported := make([]bool, len(s.tree.nodes))
	var walk func(n *node, steps pitch.Steps)
	walk = func(n *node, steps pitch.Steps) {
		for _, e := range s.tree.edgesOf(n)[:n.tried] {
			if e.child != 0 && !reported[e.child] {
				reported[e.child] = true
				child, longer := &s.tree.nodes[e.child], append(steps, s.tree.turn(&e)...)
				report(longer, child.score, int(child.visits))
				walk(child, longer)
			}
		}
	}
	walk(&s.tree.nodes[0], nil)
}
