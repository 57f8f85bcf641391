// Package network is the paper soccer value network: its inputs, quantised
// inference and the embedded weights.
package network

import (
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// Feature is the index of one input, and of its row of first-layer weights.
type Feature uint16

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
	Points int // the first Points × PointStates inputs describe points
	Inputs int
	point  [2][256]nnue.Feature
	plane  [2][planeCount][256]nnue.Feature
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
	reach   pitch.Reach
	open    [8]pitch.Set
	sheets  sheets
	numbers numbering
}

func (l *Layout) blank(side pitch.Side) (in inputs) {
	copy(in.numbers[1:], l.plane[side][:])
	return in
}

// changes lists the features to set and to clear.
type changes struct {
	on, off   featureList
	ons, offs int
}

// Features appends all the inputs that are set for p.
func (l *Layout) Features(p *pitch.Position, to []Feature) []Feature {
	var (
		reach pitch.Reach
		c     changes
	)
	blank := l.blank(p.Mover)
	p.Reach(&reach)
	l.update(&blank, p, &reach, &c)
	for _, f := range c.on[:c.ons] {
		to = append(to, Feature(f))
	}
	return to
}

// update moves in to position p and lists what changed. Sibling turns differ
// in few inputs, which is what makes an evaluation cheap.
func (l *Layout) update(in *inputs, p *pitch.Position, reach *pitch.Reach, c *changes) {
	var now, on, off sheets
	now[0] = reach.All
	fillPlanes(p, reach, (*[planeCount]pitch.Set)(now[1:]))
	open := p.Open()
	for w := range 4 {
		var stale uint64
		for d := range open {
			stale |= open[d][w] ^ in.open[d][w]
		}
		for ring := range pitch.Rings {
			stale |= reach.Ring[ring][w] ^ in.reach.Ring[ring][w]
		}
		on[0][w], off[0][w] = stale&now[0][w], stale&in.sheets[0][w]
		for sheet := 1; sheet < len(now); sheet++ {
			is, was := now[sheet][w], in.sheets[sheet][w]
			on[sheet][w], off[sheet][w] = is&^was, was&^is
		}
	}
	c.offs = list(&off, &in.numbers, &c.off)
	numberPoints(reach, p.FreeLines(), &l.point[p.Mover&1], &in.numbers[0])
	c.ons = list(&on, &in.numbers, &c.on)
	in.reach, in.open, in.sheets = *reach, *open, now
}

func fillPlanes(p *pitch.Position, reach *pitch.Reach, planes *[planeCount]pitch.Set) {
	p.ScoringZone(p.Mover, &planes[attackPlane])
	p.ScoringZone(p.Mover.Other(), &planes[defendPlane])
	planes[ballPlane].Add(p.Ball)
	drawn := p.Drawn()
	var above uint64
	for w, here := range &reach.All {
		var below uint64
		if w < 3 {
			below = reach.All[w+1]
		}
		north, south := here<<16|above>>48, here>>16|below<<48
		planes[pitch.N][w] = drawn[pitch.N][w] & (here | north)
		planes[pitch.NE][w] = drawn[pitch.NE][w] & (here | north>>1)
		planes[pitch.E][w] = drawn[pitch.E][w] & (here | here>>1)
		planes[pitch.SE][w] = drawn[pitch.SE][w] & (here | south>>1)
		planes[attackPlane][w] &= here
		planes[defendPlane][w] &= here
		above = here
	}
}
