package engine

import (
	"slices"

	"kickabout/game/papersoccer/pitch"
)

// visit is one turn on the way from the root to a leaf.
type visit struct {
	arrival
	hash       uint64 // of the position before it
	node, edge int32
	mover      pitch.Side
}

// visit walks to the most promising leaf, expands it and backs the result up.
// It reports whether the search can go on.
func (s *Searcher) visit(w *worker) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	t := &s.tree
	if t.full() || t.nodes[0].score.proven() {
		return false
	}
	at, width := s.descend(w)
	w.evaluations++
	if width > 0 {
		s.mu.Unlock()
		width = w.expand(width, at == 0)
		s.mu.Lock()
		if at < 0 {
			at = s.addLeaf(w, width)
		} else if t.nodes[at].busy == 0 {
			s.attach(at, w, width)
		}
	} else if at == 0 {
		return false
	}
	s.backUp(w, at)
	return true
}

// addLeaf returns the node of the position that w has expanded, which a helper may have added meanwhile.
func (s *Searcher) addLeaf(w *worker, width int) int32 {
	t := &s.tree
	via := &t.edges[w.path[len(w.path)-1].edge]
	if via.child != 0 {
		return via.child
	}
	leaf := int32(len(t.nodes))
	t.nodes, via.child = append(t.nodes, node{}), leaf
	if t.Merge {
		t.byHash[w.position.Hash()] = leaf
	}
	s.attach(leaf, w, width)
	return leaf
}

// descend leaves w at a position to expand with the returned width. The node
// is -1 for a new position; the width is 0 if a known score only has to be backed up.
func (s *Searcher) descend(w *worker) (at int32, width int) {
	t := &s.tree
	w.position, w.path, w.probing = s.root, w.path[:0], false
	for {
		n := &t.nodes[at]
		if n.score.proven() { // by way of other turns
			return at, 0
		}
		if t.wantsWidening(n) && n.busy == 0 {
			w.expected = n.score.logOdds()
			return at, min(4*int(n.width), maxWidth)
		}
		chosen := t.probe(n)
		if w.probing = chosen >= 0; !w.probing {
			chosen = t.choose(n)
		}
		if chosen < 0 {
			return at, 0
		}
		n.busy++
		e := &t.edges[chosen]
		v := w.follow(t.turn(e), at, chosen)
		if at = e.child; at != 0 {
			continue
		}
		if e.child = t.byHash[w.position.Hash()]; e.child != 0 {
			return e.child, 0
		}
		w.expected = w.bias[v.mover].correct(v.arrival, e.seen)
		return -1, t.FirstWidth
	}
}

// follow plays a turn and adds it to the path.
func (w *worker) follow(turn pitch.Steps, node, edge int32) visit {
	v, from := visit{hash: w.position.Hash(), node: node, edge: edge, mover: w.position.Mover}, departure(&w.position)
	w.position.Play(turn)
	v.arrival = arrival{from ^ w.position.Hash(), w.position.Ball}
	w.path = append(w.path, v)
	return v
}

func (s *Searcher) backUp(w *worker, leaf int32) {
	t := &s.tree
	below := &t.nodes[leaf]
	news := below.score.unit()
	below.visits++
	below.total += news
	s.cache.put(w.position.Hash(), below.score)
	for _, v := range slices.Backward(w.path) {
		n := &t.nodes[v.node]
		t.edges[v.edge].score = below.score.before()
		t.rescore(n)
		w.learn(t, v)
		news = -news
		n.busy--
		if !w.probing { // most probes fail, which says nothing about the positions above
			n.visits, n.total = n.visits+1, n.total+news
		}
		s.cache.put(v.hash, n.score)
		below = n
	}
}

// learn updates the worker's form and bias from a turn's searched score.
func (w *worker) learn(t *tree, v visit) {
	const searchedWeight = 1.5
	e, weight := &t.edges[v.edge], float32(1)
	visits := t.nodes[e.child].visits
	if visits > 1 {
		weight = searchedWeight
		if e.score == t.nodes[v.node].score && !e.score.Lost() {
			w.form.note(v.turn, 0)
		}
	}
	if doubled := visits&(visits-1) == 0; doubled && e.seen.class != 0 {
		worth, _ := t.worth(e)
		w.bias[v.mover].learn(v.arrival, e.seen, -worth, weight, &t.Learning)
	}
}

// attach gives a node the turns that w found: those searched before, then the rest, best first.
func (s *Searcher) attach(at int32, w *worker, width int) {
	t := &s.tree
	n := &t.nodes[at]
	// A wider list that overflows has lost the longest turns, so it only replaces one that is all lost.
	if n.count > 0 && w.turns.Overflowed() && (n.score > -Sure || w.found.edges[uint32(w.order[0])].score.Lost()) {
		n.width = maxWidth
		return
	}
	first := int32(len(t.edges))
	w.searched = w.searched[:0]
	for _, e := range t.edgesOf(n)[:n.tried] {
		if t.KeepWork && e.child != 0 {
			t.edges, w.searched = append(t.edges, e), append(w.searched, t.nodes[e.child].hash)
		}
	}
	for _, key := range w.order {
		if i := uint32(key); !slices.Contains(w.searched, w.outcomes[i].hash) {
			e := w.found.edges[i]
			e.steps += int32(len(t.steps))
			t.edges = append(t.edges, e)
		}
	}
	n.first, n.count, n.tried = first, int32(len(t.edges))-first, int32(len(w.searched))
	n.hash, n.width = w.position.Hash(), int16(width)
	t.steps = append(t.steps, w.found.steps...)
	if t.rescore(n); at == 0 {
		t.sortHomeward()
	}
}
