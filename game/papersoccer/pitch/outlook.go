package pitch

import "slices"

// RowsUp is how far the ball lies beyond the halfway line, as a side sees it.
func (p *Position) RowsUp(side Side) int { return p.Pitch.RowsUp(side, p.Ball) }

// RowsUp is how far a point lies beyond the halfway line, as a side sees it.
func (g *Pitch) RowsUp(side Side, at Point) int {
	rows := g.Length/2 + 1 - at.Y()
	if side == Down {
		return -rows
	}
	return rows
}

// HasWayToGoal reports whether free lines still lead from the ball to the goal that a side attacks.
func (p *Position) HasWayToGoal(side Side) bool {
	var r Reach
	p.Reach(&r)
	return r.All.Meets(&p.Pitch.Goals[side])
}

// TurnsToGoal returns the fewest turns, of both sides together, that take the ball into the goal that a side attacks.
// It is 0 if that goal is shut off, or too far away to tell.
func (p *Position) TurnsToGoal(side Side) int {
	var r Reach
	p.Reach(&r)
	return 1 + slices.IndexFunc(r.Ring[:Rings-1], func(ring Set) bool { return ring.Meets(&p.Pitch.Goals[side]) })
}

// Destinations counts the untouched points on which the mover can end this turn.
func (p *Position) Destinations() (count int) {
	var r Reach
	p.Reach(&r)
	for at := range r.Ring[0].Points {
		if !p.Bounces(at) && !p.Pitch.Goals[p.Mover.Other()].Has(at) {
			count++
		}
	}
	return count
}

// ShortestGoal returns the shortest turn by which the mover scores, or nil.
func (p *Position) ShortestGoal() Steps {
	if !p.CanScore() {
		return nil
	}
	ways := map[Point]Steps{p.Ball: {}}
	for queue := []Point{p.Ball}; ; queue = queue[1:] {
		from := queue[0]
		for d := range Direction(8) {
			to := from.Next(d)
			if p.free[from]>>d&1 == 0 || ways[to] != nil {
				continue
			}
			if ways[to] = append(slices.Clip(ways[from]), d); p.Pitch.Goals[p.Mover].Has(to) {
				return ways[to]
			}
			if p.Bounces(to) {
				queue = append(queue, to)
			}
		}
	}
}
