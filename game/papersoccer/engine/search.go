package engine

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Limits bound a search. Zero means no bound of that kind; memory always has one.
type Limits struct {
	Deadline    time.Time
	Evaluations int // with this bound alone and no helpers, a search is repeatable
	// Helpers is how many more cores to use, each for as long as Spare says so.
	Helpers int
	Spare   func() bool
}

func (l Limits) reached(evaluations int) bool {
	return l.Evaluations > 0 && evaluations >= l.Evaluations || !l.Deadline.IsZero() && time.Until(l.Deadline) <= 0
}

// part returns one nth of the limits.
func (l Limits) part(n int) Limits {
	if l.Evaluations = (l.Evaluations + n - 1) / n; !l.Deadline.IsZero() {
		l.Deadline = time.Now().Add(time.Until(l.Deadline) / time.Duration(n))
	}
	return l
}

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
	s.Grow(n, p, limits.part(2))
	if score := s.tree.nodes[0].score; !score.proven() {
		// The search may never visit a winning turn that the network misjudges.
		within, share := 3, limits.part(16)
		if score >= allButWon {
			within, share = solverDepth, limits.part(2)
		}
		if win, ok := s.quickestWin(n, within, share); ok {
			return win
		}
		s.growOn(n, limits)
	}
	edges := s.tree.edgesOf(&s.tree.nodes[0])
	best := &edges[0]
	for i := range edges {
		if s.tree.rank(&edges[i]) > s.tree.rank(best) {
			best = &edges[i]
		}
	}
	choice := Choice{slices.Clone(s.tree.turn(best)), best.score}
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
