package engine

import (
	"cmp"
	"slices"

	"kickabout/game/quoridor/internal/board"
)

// node is a position. Its figures are for its mover.
type node struct {
	hash            uint64
	estimate, worth float32 // by the network alone, and by the search
	visits          int32
	first           int32
	// plies is 0 unless it is proven. Then it bounds the moves to the end, plus one, and is negative for a loss.
	plies        int16
	count, tried uint8 // of its edges, which are tried in order
	whole        bool  // no move is left out
	walked       bool
}

func (n *node) prove(plies int) { n.plies, n.worth = int16(plies), float32(min(max(plies, -1), 1)) }

type edge struct {
	child  int32
	visits int32
	prior  float32
	move   board.Move
}

// graph holds each position once, however it was reached.
type graph struct {
	nodes []node
	edges []edge
	// table is the transposition table: nodes by hash, with open addressing.
	table []int32
}

// edgesEach is how many edges are allocated for each node, on average.
const edgesEach = 6

func newGraph(size int) graph {
	return graph{nodes: make([]node, 1, 1<<size), edges: make([]edge, 0, edgesEach<<size), table: make([]int32, 2<<size)}
}

func (g *graph) reset() {
	g.nodes, g.edges = g.nodes[:1], g.edges[:0]
	clear(g.table)
}

// full leaves room for one visit, so that the slices seldom move.
func (g *graph) full() bool {
	return 2*len(g.nodes) >= len(g.table)-2 || len(g.edges) > edgesEach*len(g.table)/2-2048
}

func (g *graph) halfFull() bool {
	return 4*len(g.nodes) > len(g.table) || 4*len(g.edges) > edgesEach*len(g.table)
}

func (g *graph) slot(hash uint64) *int32 {
	for i, mask := hash, uint64(len(g.table)-1); ; i++ {
		if slot := &g.table[i&mask]; *slot == 0 || g.nodes[*slot].hash == hash {
			return slot
		}
	}
}

func (g *graph) triedEdges(n *node) []edge { return g.edges[n.first:][:n.tried] }

func (g *graph) choices(at int32) []Choice {
	n := &g.nodes[at]
	choices := make([]Choice, n.count)
	for i, e := range g.edges[n.first:][:n.count] {
		choices[i] = Choice{Move: e.move, Visits: int(e.visits), Prior: e.prior, Worth: n.worth}
		if child := &g.nodes[e.child]; e.child != 0 {
			choices[i].Worth, choices[i].Plies = -child.worth, -int(child.plies)
		}
	}
	slices.SortStableFunc(choices, better)
	return choices
}

// better puts quick wins first and quick losses last. Unproven moves rank by worth, less a penalty for few visits.
func better(a, b Choice) int {
	standing := func(c Choice) float32 {
		if c.Plies != 0 {
			return 1e6/float32(c.Plies) + 10*c.Worth
		}
		return c.Worth - 2/sqrt(float32(c.Visits)+0.1)
	}
	return cmp.Compare(standing(b), standing(a))
}

// Walk reports the positions below the latest root that have had so many visits, each once.
func (s *Searcher) Walk(b board.Board, visits int, report func(b *board.Board, worth float32, choices []Choice)) {
	var walk func(b board.Board, at int32)
	walk = func(b board.Board, at int32) {
		for _, e := range s.triedEdges(&s.nodes[at]) {
			if child := &s.nodes[e.child]; int(e.visits) >= visits && !child.walked && child.plies == 0 {
				after := board.After(b, e.move)
				child.walked = true
				report(after, child.worth, s.choices(e.child))
				walk(*after, e.child)
			}
		}
	}
	walk(b, s.path[0])
}
