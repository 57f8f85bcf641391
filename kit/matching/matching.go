// Package matching finds the cheapest way to put all vertices of a graph into pairs.
// It is Edmonds' blossom method, and grows one alternating tree at a time.
package matching

import (
	"math"
	"slices"
)

// Forbidden is the cost of two vertices that may not be paired.
const Forbidden = math.MaxInt64

const none = -1

type label uint8

const (
	outside label = iota
	even
	odd
)

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// blossom is a vertex, or an odd ring of blossoms that is taken as one.
type blossom struct {
	vertices []int
	// base is the one vertex that is not paired within it. It is in ring[0].
	base int
	// links[i] leads from ring[i] to the next. Those with an odd i are pairs.
	ring  []*blossom
	links []edge
	dual  int64
	label label
	// entry is the tree's edge into it. At the root it is from none.
	entry edge
}

type solver struct {
	cost [][]int64
	mate []int
	// top is each vertex's outermost blossom, and potential the sum of the duals of all that hold it.
	top       []*blossom
	potential []int64
}

// Cheapest returns each vertex's partner, or nil if not all can have one. Costs are symmetric,
// and small enough that four times the sum of any pairing fits in an int64.
func Cheapest(cost [][]int64) []int {
	n := len(cost)
	s := &solver{cost: cost, mate: slices.Repeat([]int{none}, n), top: make([]*blossom, n), potential: make([]int64, n)}
	for v := range n {
		s.top[v] = &blossom{vertices: []int{v}, base: v}
	}
	for v := range n {
		if s.mate[v] == none && !s.pair(v) {
			return nil
		}
	}
	return s.mate
}

// pair grows a tree from an unpaired vertex until it reaches another.
func (s *solver) pair(root int) bool {
	for _, b := range s.top {
		b.label = outside
	}
	s.top[root].label, s.top[root].entry = even, edge{none, root}
	for {
		room, tight, spent := s.nextLimit()
		if room == Forbidden {
			return false
		}
		s.raise(room)
		switch {
		case spent != nil:
			s.expand(spent)
		case s.top[tight.to].label == even:
			s.shrink(tight)
		case s.mate[s.top[tight.to].base] == none:
			s.augment(tight)
			return true
		default:
			s.grow(tight)
		}
	}
}

// nextLimit returns how far the duals can move, and the edge or the odd blossom that stops them.
func (s *solver) nextLimit() (room int64, tight edge, spent *blossom) {
	room = Forbidden
	for u, own := range s.top {
		if own.label == odd && own.ring != nil && own.dual < room {
			room, spent = own.dual, own
		}
		if own.label != even {
			continue
		}
		for v, other := range s.top {
			if other == own || other.label == odd || s.cost[u][v] == Forbidden {
				continue
			}
			slack := 2*s.cost[u][v] - s.potential[u] - s.potential[v] // doubled, so that halves stay whole
			if other.label == even {
				slack /= 2
			}
			if slack < room {
				room, tight, spent = slack, edge{u, v}, nil
			}
		}
	}
	return room, tight, spent
}

func (s *solver) raise(by int64) {
	change := [...]int64{outside: 0, even: by, odd: -by}
	for v, b := range s.top {
		if s.potential[v] += change[b.label]; v == b.base {
			b.dual += change[b.label]
		}
	}
}

func (s *solver) grow(e edge) {
	reached := s.top[e.to]
	mate := s.mate[reached.base]
	reached.label, reached.entry = odd, e
	s.top[mate].label, s.top[mate].entry = even, edge{reached.base, mate}
}

// augment swaps pairs and gaps along the path from the root through an edge.
func (s *solver) augment(e edge) {
	for {
		near := s.top[e.from]
		s.join(near, s.top[e.to], e)
		if near.entry.from == none {
			return
		}
		e = s.top[near.entry.from].entry
	}
}

// join pairs the ends of an edge between two blossoms.
func (s *solver) join(from, to *blossom, e edge) {
	s.rebase(from, e.from)
	s.rebase(to, e.to)
	s.mate[e.from], s.mate[e.to] = e.to, e.from
}

func (b *blossom) partWith(v int) int {
	return slices.IndexFunc(b.ring, func(part *blossom) bool { return slices.Contains(part.vertices, v) })
}

// rebase pairs all of a blossom's vertices but one.
func (s *solver) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	first := b.partWith(v)
	b.base, b.ring, b.links = v, slices.Concat(b.ring[first:], b.ring[:first]), slices.Concat(b.links[first:], b.links[:first])
	s.rebase(b.ring[0], v)
	for i := 1; i < len(b.ring); i += 2 {
		s.join(b.ring[i], b.ring[i+1], b.links[i])
	}
}

func (s *solver) pathFromRoot(v int) (path []*blossom) {
	for ; v != none; v = s.top[v].entry.from {
		path = append(path, s.top[v])
	}
	slices.Reverse(path)
	return path
}

// shrink makes a blossom of the ring that an edge closes in the tree.
func (s *solver) shrink(e edge) {
	down, up := s.pathFromRoot(e.from), s.pathFromRoot(e.to)
	for len(down) > 1 && len(up) > 1 && down[1] == up[1] {
		down, up = down[1:], up[1:]
	}
	b := &blossom{base: down[0].base, label: even, entry: down[0].entry, ring: down}
	for _, part := range down[1:] {
		b.links = append(b.links, part.entry)
	}
	b.links = append(b.links, e)
	for _, part := range slices.Backward(up[1:]) {
		b.ring, b.links = append(b.ring, part), append(b.links, part.entry.reversed())
	}
	for _, part := range b.ring {
		b.vertices = append(b.vertices, part.vertices...)
	}
	s.lift(b)
}

func (s *solver) lift(b *blossom) {
	for _, v := range b.vertices {
		s.top[v] = b
	}
}

// expand takes an odd blossom apart. The tree keeps the even way round it, from its entry to its base.
func (s *solver) expand(b *blossom) {
	for _, part := range b.ring {
		part.label = outside
		s.lift(part)
	}
	i, entry := b.partWith(b.entry.to), b.entry
	forward := i%2 == 1
	for next := odd; ; next = even + odd - next {
		b.ring[i].label, b.ring[i].entry = next, entry
		switch {
		case i == 0:
			return
		case forward:
			i, entry = (i+1)%len(b.ring), b.links[i]
		default:
			i, entry = i-1, b.links[i-1].reversed()
		}
	}
}
