package engine

import (
	"math"

	"kickabout/game/papersoccer/pitch"
)

// Bounds of one search: about 20 MB.
const (
	maxEdges = 700_000
	maxSteps = 5_000_000
	maxWidth = 6144
)

// edge is a turn, with its minimax score for the side that plays it.
type edge struct {
	steps  int32 // offset into tree.steps
	child  int32 // 0 until the position after it is expanded
	length uint16
	score  Score
	seen   impression // of the position after it
}

// node is an expanded position. Its edges were sorted by the network's evaluation,
// and only the first tried of them, and one more, compete for a visit.
type node struct {
	hash                uint64
	first, count, tried int32
	visits              int32
	total               float32 // sum of the scores that visits brought back
	width               int16   // the generator's width, or 0 if no turn is missing
	busy                int16   // workers below it now
	score               Score
}

type tree struct {
	Style
	nodes   []node
	edges   []edge
	steps   pitch.Steps
	byHash  map[uint64]int32 // the nodes, if transpositions are merged
	opening opening
}

func (t *tree) reset() { t.nodes, t.edges, t.steps = t.nodes[:0], t.edges[:0], t.steps[:0] }

func (t *tree) add(turn pitch.Steps, score Score) {
	t.edges = append(t.edges, edge{steps: int32(len(t.steps)), length: uint16(len(turn)), score: score})
	t.steps = append(t.steps, turn...)
}

func (t *tree) full() bool { return len(t.edges) > maxEdges || len(t.steps) > maxSteps }

func (t *tree) edgesOf(n *node) []edge { return t.edges[n.first : n.first+n.count] }

func (t *tree) turn(e *edge) pitch.Steps { return t.steps[e.steps:][:e.length] }

// worth blends an edge's minimax score with its mean, which is steadier.
func (t *tree) worth(e *edge) (worth, visits float32) {
	if e.child == 0 {
		return e.score.unit(), 0
	}
	child := &t.nodes[e.child]
	visits = float32(child.visits)
	return (1-t.MeanWeight)*e.score.unit() - t.MeanWeight*child.total/visits, visits + 4*float32(child.busy)
}

// choose returns the edge of n to follow, or -1 if all of them are lost.
func (t *tree) choose(n *node) int32 {
	reach := t.Exploration * float32(math.Sqrt(math.Log(float64(n.visits+1))))
	best, bestUrge := int32(-1), float32(math.Inf(-1))
	for i := int32(0); i < n.count; i++ {
		e := &t.edges[n.first+i]
		if e.child != 0 { // other turns may have led there since
			e.score = t.nodes[e.child].score.before()
		}
		if e.score.Lost() {
			continue
		}
		worth, visits := t.worth(e)
		if n == &t.nodes[0] {
			worth += t.opening.pull(t.turn(e))
		}
		if urge := worth + reach/float32(math.Sqrt(float64(visits+1))); urge > bestUrge {
			best, bestUrge = i, urge
		}
		if i >= n.tried {
			break
		}
	}
	if best < 0 {
		t.rescore(n)
		return -1
	}
	n.tried = max(n.tried, best+1)
	return n.first + best
}

// probe returns an edge of n that is due a first visit in spite of its score, or -1.
// A turn that wins by force often looks bad, until the few replies to it have been seen.
func (t *tree) probe(n *node) int32 {
	const leastVisits = 48
	if n.visits < leastVisits || float32(n.tried*n.tried) >= t.Probing*float32(n.visits) {
		return -1
	}
	for i := n.tried; i < n.count; i++ {
		if !t.edges[n.first+i].score.Lost() {
			n.tried = i + 1
			return n.first + i
		}
	}
	return -1
}

// rescore recomputes the minimax score of n from its edges.
func (t *tree) rescore(n *node) {
	n.score = -Win
	for i, e := range t.edgesOf(n) {
		n.score = max(n.score, e.score)
		if int32(i) >= n.tried && !e.score.Lost() {
			break
		}
	}
	if n.score.Lost() && n.width != 0 {
		n.score = -Sure // a turn that was left out may still hold
	}
}

// wantsWidening reports whether n deserves the turns that its width left out.
func (t *tree) wantsWidening(n *node) bool {
	return n.width != 0 && n.width < maxWidth && (n.score == -Sure || float32(n.visits) > t.Patience*float32(n.width))
}

// rank orders the root's turns for the final choice.
func (t *tree) rank(e *edge) float32 {
	if e.score.proven() {
		return float32(e.score)
	}
	worth, visits := t.worth(e)
	worth += t.opening.pull(t.turn(e))
	return worth + t.VisitBonus*float32(math.Log(float64(visits+1)))
}

// best returns the root's turn of the highest rank.
func (t *tree) best() *edge {
	edges := t.edgesOf(&t.nodes[0])
	best := &edges[0]
	for i := range edges {
		if t.rank(&edges[i]) > t.rank(best) {
			best = &edges[i]
		}
	}
	return best
}
