package engine

import (
	"slices"

	"kickabout/game/papersoccer/pitch"
)

// worker expands positions outside the tree's lock.
type worker struct {
	judge
	style    *Style
	turns    *pitch.Turns
	position pitch.Position
	after    pitch.Position
	path     []visit
	found    tree
	outcomes []outcome // one for each edge of found
	order    []uint64  // a sort key above the index of an edge of found
	searched []uint64
}

// outcome tells the position after a turn from its siblings.
type outcome struct {
	hash  uint64
	class uint16 // equal for turns with the same end and the same reach from there
	end   pitch.Point
}

const classBits = 10

func classOf(end pitch.Point, reach *pitch.Set) uint16 {
	h := uint64(end)
	for _, word := range reach {
		h = (h ^ h>>29 ^ word) * 0x9e3779b97f4a7c15
	}
	return uint16(h >> (64 - classBits))
}

func bestFirst(score Score, edge uint32) uint64 {
	return uint64(int(Win)-int(score))<<32 | uint64(edge)
}

// expand scores the turns of w.position into w.found. It returns the width,
// or 0 if that left no turn out. Below the root only one lost turn is kept.
func (w *worker) expand(width int, root bool) int {
	w.found.reset()
	w.order = w.order[:0]
	for w.turns.Start(&w.position, width); w.turns.Next(); {
		w.order = append(w.order, uint64(w.turns.End())<<32|uint64(len(w.found.edges)))
		w.found.add(w.turns.Steps(), 0)
	}
	// Turns that end on one point look alike to the network, which only pays for differences.
	slices.Sort(w.order)
	w.outcomes = slices.Grow(w.outcomes[:0], len(w.order))[:len(w.order)]
	kept, longestLoss := w.order[:0], -Win
	for _, key := range w.order {
		i := uint32(key)
		e := &w.found.edges[i]
		w.after = w.position
		w.after.Play(w.found.turn(e))
		e.score = w.turn(w.position.Mover, &w.after)
		if e.score.Lost() && !root {
			if e.score <= longestLoss {
				continue
			}
			longestLoss = e.score
		}
		w.outcomes[i] = outcome{w.after.Hash(), classOf(w.after.Ball, &w.reach.Ring[0]), w.after.Ball}
		kept = append(kept, bestFirst(e.score, i))
		if e.score.Won() && !root {
			break
		}
	}
	w.order = kept
	slices.Sort(w.order)
	if w.style.EndDoubt+w.style.TwinDoubt > 0 {
		w.doubtLookalikes()
	}
	if w.turns.Complete() {
		return 0
	}
	return width
}

// doubtLookalikes marks down turns that resemble better ones. The network errs
// alike on all of them, so without this one refuted idea is tried many times over.
func (w *worker) doubtLookalikes() {
	var (
		ends  [256]uint8
		twins [1 << classBits]uint8
	)
	for at, key := range w.order {
		i := uint32(key)
		e, o := &w.found.edges[i], w.outcomes[i]
		if e.score.Won() || e.score.Lost() {
			continue
		}
		doubt := w.style.EndDoubt*Score(ends[o.end]) + w.style.TwinDoubt*Score(twins[o.class])
		ends[o.end], twins[o.class] = min(ends[o.end]+1, 4), min(twins[o.class]+1, 3)
		e.score = max(e.score-doubt, 1-Sure)
		w.order[at] = bestFirst(e.score, i)
	}
	slices.Sort(w.order)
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
	t.rescore(n)
}
