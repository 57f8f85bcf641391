// Package engine plays Quoridor: a search guided by a network's policy and value, over a graph in which
// transpositions meet, with exact solvers for the races at the end.
package engine

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/board"
)

// Style is how a search spreads its effort.
type Style struct {
	Exploration float32 // pull toward likely moves with few visits
	Doubt       float32 // how much worse than its position an untried move is taken to be
	// Noise, if set, mixes chance into the root's policy.
	Noise *rand.Rand
}

// Limits bound a search. Zero means no bound of that kind; memory always has one.
type Limits struct {
	Deadline    time.Time
	Evaluations int
}

// Choice is a move with its search results, for the side that plays it.
type Choice struct {
	Move   board.Move
	Visits int
	Prior  float32
	Worth  float32 // from -1 to 1
	// Plies, if it is proven, bounds the moves to the end from this one on. It is negative for a loss.
	Plies int
}

// Discount shrinks a position's worth for each ply, so that the winning side prefers a quicker win.
const Discount = 0.998

// Searcher runs one search at a time. What it has learnt serves the next one.
type Searcher struct {
	Style
	graph
	judge       judge
	sprint      sprint
	memo        *Memo
	path        []int32
	evaluations int
}

// NewSearcher returns a searcher with room for 2^size positions.
func NewSearcher(net *nnue.Weights, style Style, size int) *Searcher {
	return &Searcher{Style: style, graph: newGraph(size), judge: judge{net: net}}
}

// Search ranks the given moves of a running position, best first.
func (s *Searcher) Search(b *board.Board, moves []board.Move, limits Limits) []Choice {
	root := s.plant(b, moves)
	for visits := 0; !s.settled(root, visits, limits); visits++ {
		s.visit(*b, root)
	}
	return s.choices(root)
}

func (s *Searcher) settled(root int32, visits int, limits Limits) bool {
	const clockEvery, idleVisits = 16, 20
	switch {
	case s.nodes[root].plies != 0 || s.full():
		return true
	case limits.Evaluations > 0 && (s.evaluations >= limits.Evaluations || visits > idleVisits*limits.Evaluations):
		return true
	}
	return visits%clockEvery == clockEvery-1 && !limits.Deadline.IsZero() && time.Until(limits.Deadline) <= 0
}

// plant adds the root. It stays out of the transposition table, since its moves are filtered and its priors may have noise.
func (s *Searcher) plant(b *board.Board, moves []board.Move) int32 {
	if s.halfFull() {
		s.reset()
	}
	s.judge.survey.Measure(b)
	worth := s.judge.evaluate(b)
	s.evaluations = 1
	root := node{estimate: worth, worth: worth, visits: 1, first: int32(len(s.edges)), count: uint8(len(moves)), whole: true}
	s.edges = s.likeliest(s.edges, len(s.judge.Options))
	edges := slices.DeleteFunc(s.edges[root.first:], func(e edge) bool { return !slices.Contains(moves, e.move) })
	if s.edges = s.edges[:int(root.first)+len(edges)]; s.Noise != nil {
		s.addNoise(edges)
	}
	s.nodes = append(s.nodes, root)
	return int32(len(s.nodes) - 1)
}

// addNoise gives a fifth of the odds to a few moves, and favours those that are not hopeless.
func (s *Searcher) addNoise(edges []edge) {
	const share = 0.2
	noise, total := make([]float64, len(edges)), 0.0
	for i, e := range edges {
		noise[i] = math.Pow(s.Noise.ExpFloat64(), 4) * math.Pow(float64(e.prior), 0.3)
		total += noise[i]
	}
	for i := range edges {
		edges[i].prior += share * (float32(noise[i]/total) - edges[i].prior)
	}
	slices.SortStableFunc(edges, func(a, b edge) int { return cmp.Compare(b.prior, a.prior) })
}

// likeliest appends so many of the judged position's moves, in order.
func (s *Searcher) likeliest(to []edge, count int) []edge {
	first, scale := len(to), 1/s.judge.total
	for i, odds := range s.judge.odds {
		e := edge{prior: odds * scale, move: s.judge.Options[i].Move}
		if len(to) < first+count {
			to = append(to, e)
		} else if e.prior <= to[len(to)-1].prior {
			continue
		}
		at := len(to) - 1
		for ; at > first && to[at-1].prior < e.prior; at-- {
			to[at] = to[at-1]
		}
		to[at] = e
	}
	return to
}

// visit walks down until it learns something, and updates the positions on the way.
func (s *Searcher) visit(b board.Board, at int32) {
	for s.path = s.path[:0]; ; {
		s.path = append(s.path, at)
		n := &s.nodes[at]
		if n.tried == n.count && !n.whole {
			s.widen(n, &b)
		}
		chosen := s.choose(n)
		if chosen < 0 {
			break
		}
		board.Make(&b, s.edges[chosen].move)
		if s.edges[chosen].visits++; s.edges[chosen].child == 0 {
			n.tried++
			child := s.reach(&b)
			s.edges[chosen].child = child
			break
		}
		// Stop at a position that transpositions have visited more often than this edge: its value needs no further search yet.
		e := &s.edges[chosen]
		if at = e.child; s.nodes[at].plies != 0 || s.nodes[at].visits >= e.visits || slices.Contains(s.path, at) {
			break
		}
	}
	for _, at := range slices.Backward(s.path) {
		s.update(&s.nodes[at])
	}
}

// choose returns -1 if every move is proven to lose.
func (s *Searcher) choose(n *node) int32 {
	const growsFrom = 4096
	pull := s.Exploration * sqrt(float32(n.visits)) * (1 + sqrt(float32(n.visits)/growsFrom)/4)
	best, most, tried := int32(-1), float32(math.Inf(-1)), float32(0)
	for i, e := range s.triedEdges(n) {
		child := &s.nodes[e.child]
		tried += e.prior
		if appeal := pull*e.prior/float32(1+e.visits) - child.worth; appeal > most && child.plies <= 0 {
			best, most = n.first+int32(i), appeal
		}
	}
	if next := n.first + int32(n.tried); n.tried < n.count && n.worth-s.Doubt*sqrt(tried)+pull*s.edges[next].prior > most {
		return next
	}
	return best
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// firstWidth is how many moves a new position lists. Most are never visited again.
const firstWidth = 4

// reach returns a position's node, which it adds if need be.
func (s *Searcher) reach(b *board.Board) int32 {
	hash := board.Hash(b)
	slot := s.slot(hash)
	if *slot != 0 {
		return *slot
	}
	s.evaluations++
	var n node
	if known, found := s.memo.get(hash); found {
		n = known.node
		n.first, s.edges = int32(len(s.edges)), append(s.edges, known.edges[:n.count]...)
	} else {
		n = s.firstLook(b, hash)
		s.memo.put(n, s.edges[n.first:])
	}
	s.nodes, *slot = append(s.nodes, n), int32(len(s.nodes))
	return *slot
}

// firstLook judges a new position, and appends its likeliest moves to the edges.
func (s *Searcher) firstLook(b *board.Board, hash uint64) node {
	n := node{hash: hash, visits: 1, first: int32(len(s.edges))}
	if b.Winner() != game.Nobody {
		n.prove(-1)
	} else if s.judge.survey.Measure(b); !s.raced(&n, b) {
		n.estimate = s.judge.evaluate(b)
		s.edges = s.likeliest(s.edges, firstWidth)
		n.worth, n.count, n.whole = n.estimate, uint8(len(s.edges)-int(n.first)), len(s.judge.Options) <= firstWidth
	}
	return n
}

func (s *Searcher) raced(n *node, b *board.Board) bool {
	plies := s.sprint.verdict(b, &s.judge.survey)
	if plies != 0 {
		n.prove(plies + min(max(plies, -1), 1))
	}
	return plies != 0
}

// widen lists more of a position's moves. The order is the same, so those that were tried keep their places.
func (s *Searcher) widen(n *node, b *board.Board) {
	s.judge.survey.Measure(b)
	s.judge.evaluate(b)
	tried, first := s.triedEdges(n), len(s.edges)
	s.edges = s.likeliest(s.edges, 6*int(n.count))
	copy(s.edges[first:], tried)
	n.first, n.count = int32(first), uint8(len(s.edges)-first)
	n.whole = int(n.count) == len(s.judge.Options)
}

// update recomputes a position's worth from its children, which transpositions may have changed.
func (s *Searcher) update(n *node) {
	total, visits := n.estimate, int32(1)
	quickest, longest, allLose := int16(math.MaxInt16), int16(0), n.whole && n.tried == n.count
	for _, e := range s.triedEdges(n) {
		child := &s.nodes[e.child]
		if child.plies < 0 {
			quickest = min(quickest, -child.plies)
		}
		longest, allLose = max(longest, child.plies), allLose && child.plies > 0
		total, visits = total-Discount*child.worth*float32(e.visits), visits+e.visits
	}
	switch n.visits, n.worth = visits, total/float32(visits); {
	case quickest < math.MaxInt16:
		n.prove(int(quickest) + 1)
	case allLose:
		n.prove(-int(longest) - 1)
	}
}
