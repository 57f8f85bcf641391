package pitch

import "math/rand/v2"

// Ending says how a rally ended.
type Ending uint8

// The endings. Running is a rally that has none yet.
const (
	Running Ending = iota
	Goal
	OwnGoal
	Stuck
	Blocked
)

// Position is a rally at one moment. It is a value: copy it to try a move.
type Position struct {
	open   [8]Set     // by direction, the points that the ball may leave that way
	drawn  [4]Set     // by direction N to SE, the points where a drawn line starts
	bouncy Set        // touched points and the border
	free   [256]uint8 // the same as open, by point
	hash   uint64

	Pitch  *Pitch
	Ball   Point
	Mover  Side
	Ending Ending
	Scorer Side // set once the rally has ended
}

// lineKeys are Zobrist keys, equal from both ends of a line. The lines
// alone fix the ball, because they form one trail from the centre.
var lineKeys = func() (keys [256][8]uint64) {
	source := rand.NewPCG(2, 3)
	for p := range keys {
		for d := range Direction(4) {
			key := source.Uint64()
			keys[p][d], keys[Point(p).Next(d)][d.Opposite()] = key, key
		}
	}
	return keys
}()

const moverKey = 0x9e3779b97f4a7c15

// Hash is equal for transpositions and differs between variants.
func (p *Position) Hash() uint64 { return p.hash }

// Can reports whether the mover may step in direction d.
func (p *Position) Can(d Direction) bool {
	return p.Ending == Running && d < 8 && p.free[p.Ball]>>d&1 != 0
}

// FreeLines returns, for each point, one bit for each direction in which the ball could leave it.
func (p *Position) FreeLines() *[256]uint8 { return &p.free }

// Drawn returns the starts of the drawn lines that run N, NE, E and SE.
func (p *Position) Drawn() *[4]Set { return &p.drawn }

// Bounces reports whether a step to at keeps the turn.
func (p *Position) Bounces(at Point) bool { return p.bouncy.Has(at) }

// Step plays a legal step and reports whether it ends the turn.
func (p *Position) Step(d Direction) (turnOver bool) {
	p.draw(d)
	return p.land()
}

// Play plays a legal turn, or the start of one.
func (p *Position) Play(turn Steps) {
	for _, d := range turn {
		p.draw(d)
	}
	p.land()
}

func (p *Position) draw(d Direction) {
	d &= 7
	from, to, back := p.Ball, p.Ball.Next(d), d.Opposite()&7
	p.open[d].remove(from)
	p.open[back].remove(to)
	p.free[from] &^= 1 << d
	p.free[to] &^= 1 << back
	if d < S {
		p.drawn[d].Add(from)
	} else {
		p.drawn[back&3].Add(to)
	}
	p.hash ^= lineKeys[from][d]
	p.Ball = to
}

// land applies the rules to the point where the ball has just arrived.
func (p *Position) land() (turnOver bool) {
	switch {
	case p.free[p.Ball] == 0:
		p.Ending, p.Scorer = Stuck, p.Mover.Other()
		if p.Pitch.Goals[p.Mover].Has(p.Ball) {
			p.Ending, p.Scorer = Goal, p.Mover
		} else if p.Pitch.Goals[p.Mover.Other()].Has(p.Ball) {
			p.Ending = OwnGoal
		}
	case p.bouncy.Has(p.Ball):
		return false
	default:
		p.bouncy.Add(p.Ball)
		if p.Pitch.Schoolyard && p.cutOff() {
			p.Ending, p.Scorer = Blocked, p.Mover
		}
		p.pass()
	}
	return true
}

func (p *Position) pass() {
	p.Mover = p.Mover.Other()
	p.hash ^= moverKey
}
