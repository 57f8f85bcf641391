package pitch

import "math/bits"

// Turns lists the whole turns of a position, shortest first, each resulting
// position once. After warming up it does not allocate.
//
// Turns can run to hundreds of thousands, so two bounds apply: the capacity
// limits all trails together, and the width limits the trails that may end on
// any one point. A narrow width therefore still reaches every destination.
type Turns struct {
	// LongTurns lets width/8 more trails of each length end on a point that has reached the width.
	// Without it no long turn is listed, and those are the ones that use up an opponent's lines.
	LongTurns bool

	from     *Position
	trails   []trail
	seen     seenSet
	arrivals [256]arrivals
	width    int32
	spare    int32
	next     int
	current  int32
	cut      bool
	capacity int
	steps    Steps
}

// trail is a turn under way: its last step and the trail that it extends.
type trail struct {
	hash   uint64
	parent int32
	length uint16
	ball   Point
	step   Direction
}

// arrivals counts the trails that end on a point: all of them, and those of the latest length.
type arrivals struct {
	all, latest int32
	length      uint16
}

// fewSlots serve most positions, and stay in the fastest cache.
const fewSlots = 1024

// longestTurn is more steps than any pitch has lines.
const longestTurn = 512

// NewTurns returns a generator that holds about capacity trails.
func NewTurns(capacity int) *Turns {
	return &Turns{capacity: capacity, trails: make([]trail, 0, capacity+longestTurn), seen: newSeenSet(capacity)}
}

// Start begins the turns of p, which must not change until they are done.
func (t *Turns) Start(p *Position, width int) {
	t.from, t.width, t.next, t.current, t.cut = p, int32(min(width, t.capacity)), 0, 0, false
	if t.spare = 0; t.LongTurns {
		t.spare = t.width / 8
	}
	t.trails = append(t.trails[:0], trail{ball: p.Ball})
	clear(t.arrivals[:])
	t.seen.reset(fewSlots)
}

// Next moves to the next turn, losing ones included. A running position has at least one.
func (t *Turns) Next() bool {
	for t.next < len(t.trails) {
		i := int32(t.next)
		t.next++
		if t.from.bouncy.Has(t.trails[i].ball) {
			if free := t.freeAfter(i); free != 0 {
				t.extend(i, free)
				continue
			}
		}
		t.current = i
		return i > 0
	}
	if t.current == 0 && t.cut {
		t.finishOne()
		return true
	}
	return false
}

// finishOne follows the longest trail to an end, for when the bounds have cut every one short.
func (t *Turns) finishOne() {
	for {
		t.current, t.next = int32(len(t.trails)-1), len(t.trails)
		last, free := t.trails[t.current], t.freeAfter(t.current)
		if free == 0 || !t.from.bouncy.Has(last.ball) {
			return
		}
		d := Direction(bits.TrailingZeros8(free))
		t.trails = append(t.trails, trail{last.hash ^ lineKeys[last.ball][d], t.current, last.length + 1, last.ball.Next(d), d})
	}
}

// Overflowed reports that the capacity was reached, so that far destinations may be missing.
func (t *Turns) Overflowed() bool { return len(t.trails) >= t.capacity }

// Complete reports, once Next has returned false, that no bound left a turn out.
func (t *Turns) Complete() bool { return !t.cut }

// End is the point where the current turn leaves the ball.
func (t *Turns) End() Point { return t.trails[t.current].ball }

// Hash is that of the position after the current turn, unless the turn ends the rally.
func (t *Turns) Hash() uint64 { return t.from.hash ^ t.trails[t.current].hash ^ moverKey }

// Steps returns the current turn. It is valid until the next call.
func (t *Turns) Steps() Steps {
	at := &t.trails[t.current]
	if int(at.length) > cap(t.steps) {
		t.steps = make(Steps, 2*at.length)
	}
	t.steps = t.steps[:at.length]
	for ; at.length > 0; at = &t.trails[at.parent] {
		t.steps[at.length-1] = at.step
	}
	return t.steps
}

// freeAfter walks a trail back to find which lines at its end it has used.
func (t *Turns) freeAfter(i int32) uint8 {
	at := &t.trails[i]
	ball := at.ball
	free := t.from.free[ball]
	for at.length > 0 {
		parent := &t.trails[at.parent]
		if at.ball == ball {
			free &^= 1 << (at.step.Opposite() & 7)
		} else if parent.ball == ball {
			free &^= 1 << (at.step & 7)
		}
		at = parent
	}
	return free
}

func (t *Turns) extend(i int32, free uint8) {
	if len(t.trails) > fewSlots/2 && len(t.seen.slots) < cap(t.seen.slots) {
		t.seen.reset(cap(t.seen.slots))
		for _, earlier := range t.trails {
			t.seen.add(earlier.hash)
		}
	}
	parent := t.trails[i]
	for ; free != 0; free &= free - 1 {
		d := Direction(bits.TrailingZeros8(free)) & 7
		ball, hash := parent.ball.Next(d), parent.hash^lineKeys[parent.ball][d]
		here := &t.arrivals[ball]
		if here.length != parent.length {
			here.latest, here.length = 0, parent.length
		}
		if here.all >= t.width && here.latest >= t.spare || t.Overflowed() {
			t.cut = true
			continue
		}
		// Two orders of the same lines need a loop, so three steps at least.
		if parent.length < 2 || t.seen.add(hash) {
			here.all, here.latest = here.all+1, here.latest+1
			t.trails = append(t.trails, trail{hash, i, parent.length + 1, ball, d})
		}
	}
}
