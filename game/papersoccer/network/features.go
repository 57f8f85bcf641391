// Package network is the paper soccer value network: its inputs, quantised
// inference and the embedded weights.
package network

import (
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// PointStates is how many inputs a point has: its distance from the ball
// paired with its number of free lines. A point out of reach has none set.
const PointStates = pitch.Rings * FreeCounts

// FreeCounts is how many counts of free lines are told apart.
const FreeCounts = 8

// The yes-or-no inputs, each a set of points.
const (
	linePlanes  = 4 // drawn lines that touch a point in reach, by direction
	attackPlane = 4 // points from which the mover could score
	defendPlane = 5 // points from which the opponent could
	ballPlane   = 6
	planeCount  = 7
)

// Layout numbers the inputs of one pitch. The pitch is rotated for Down, so
// that the network always sees the mover attack upward.
type Layout struct {
	nnue.Size
	Points int // the first Points × PointStates inputs describe points
	point  [2]pointNumbers
	plane  [2][planeCount]pointNumbers
}

// NewLayout numbers the inputs of g.
func NewLayout(g *pitch.Pitch) *Layout {
	l := &Layout{}
	for p := range g.Points.Points {
		l.point[pitch.Up][p], l.point[pitch.Down][g.Rotated(p)] = nnue.Feature(l.Inputs), nnue.Feature(l.Inputs)
		l.Points++
		l.Inputs += PointStates
	}
	for plane := range planeCount {
		for p := range g.Points.Points {
			twin := p
			if plane < linePlanes {
				if !g.HasLine(p, pitch.Direction(plane)) {
					continue
				}
				twin = p.Next(pitch.Direction(plane)) // rotation swaps a line's ends
			}
			l.plane[pitch.Up][plane][p], l.plane[pitch.Down][plane][g.Rotated(twin)] = nnue.Feature(l.Inputs), nnue.Feature(l.Inputs)
			l.Inputs++
		}
	}
	return l
}

// inputs remembers which features were set for the last position of one side.
type inputs struct {
	sheets  sheets
	numbers numbering
}

func (l *Layout) blank(side pitch.Side) (in inputs) {
	copy(in.numbers[1:], l.plane[side][:])
	return in
}

// changes lists the features to set and to clear. The rest is room to work in, which need not be cleared each time.
type changes struct {
	on, off   featureList
	ons, offs int

	now    sheets
	points pointNumbers
	stale  pitch.Set
	flips  flips
}

// Features appends all the inputs that are set for p.
func (l *Layout) Features(p *pitch.Position, to []nnue.Feature) []nnue.Feature {
	var (
		reach pitch.Reach
		c     changes
	)
	blank := l.blank(p.Mover)
	p.Reach(&reach)
	l.update(&blank, p, &reach, &c)
	return append(to, c.on[:c.ons]...)
}

// update moves in to position p and lists what changed. Sibling turns differ
// in few inputs, which is what makes an evaluation cheap.
func (l *Layout) update(in *inputs, p *pitch.Position, reach *pitch.Reach, c *changes) {
	now := &c.now
	now[0] = reach.All
	p.ScoringZone(p.Mover, &now[1+attackPlane])
	p.ScoringZone(p.Mover.Other(), &now[1+defendPlane])
	now[1+ballPlane] = pitch.Set{}
	now[1+ballPlane].Add(p.Ball)
	numberPoints(reach, p.FreeLines(), &l.point[p.Mover&1], &c.points)
	fillInReach(p.Drawn(), now)
	renumbered(&in.numbers[0], &c.points, &c.stale)
	compare(&in.sheets, now, &c.stale, &c.flips)
	c.offs = list(&c.flips.off, &in.numbers, &c.off)
	in.numbers[0] = c.points
	c.ons = list(&c.flips.on, &in.numbers, &c.on)
}
