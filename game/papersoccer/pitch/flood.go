package pitch

// Rings is how many distances a Reach tells apart.
const Rings = 7

// Reach sorts the points that the ball can still get to by distance.
type Reach struct {
	// Ring[k] needs k changes of turn; bounces are free. The last ring also
	// holds all that lies further away.
	Ring [Rings]Set
	All  Set
}

// Reach fills r for the position.
func (p *Position) Reach(r *Reach) {
	r.All = Set{}
	r.All.Add(p.Ball)
	spread(&p.open, &p.bouncy, r)
}

// ScoringZone fills zone with the points from which side could score in one turn.
func (p *Position) ScoringZone(side Side, zone *Set) {
	*zone = p.Pitch.Goals[side]
	gather(&p.open, &p.bouncy, zone)
}

// CanScore reports whether the mover can reach their goal in this turn.
func (p *Position) CanScore() bool {
	var zone Set
	p.ScoringZone(p.Mover, &zone)
	return zone.Has(p.Ball)
}

// cutOff reports whether the ball can never again reach one of the goals.
func (p *Position) cutOff() bool {
	var r Reach
	p.Reach(&r)
	return !r.All.Meets(&p.Pitch.Goals[Up]) || !r.All.Meets(&p.Pitch.Goals[Down])
}

// Shifted returns the set with every point moved one step.
func (s *Set) Shifted(d Direction) Set {
	if n := offsets[d&7]; n < 32 {
		return Set{s[0] << n, s[1]<<n | s[0]>>(64-n), s[2]<<n | s[1]>>(64-n), s[3]<<n | s[2]>>(64-n)}
	}
	n := -offsets[d&7] & 31
	return Set{s[0]>>n | s[1]<<(64-n), s[1]>>n | s[2]<<(64-n), s[2]>>n | s[3]<<(64-n), s[3] >> n}
}

func (s Set) and(t Set) Set    { return Set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }
func (s Set) or(t Set) Set     { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }
func (s Set) except(t Set) Set { return Set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

// spreadPortable floods outward from r.All, which holds the ball.
func spreadPortable(open *[8]Set, bouncy *Set, r *Reach) {
	frontier, ring, through := r.All, r.All, *bouncy
	for k := range Rings {
		if k == Rings-1 {
			through = Set{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
		}
		for frontier != (Set{}) {
			var next Set
			for d := range Direction(8) {
				leaving := frontier.and(open[d])
				next = next.or(leaving.Shifted(d))
			}
			next = next.except(r.All)
			r.All, ring, frontier = r.All.or(next), ring.or(next), next.and(through)
		}
		r.Ring[k] = ring
		frontier, ring = ring.except(through), Set{}
	}
}

// gatherPortable floods backward from zone, through bounces only.
func gatherPortable(open *[8]Set, bouncy, zone *Set) {
	for frontier := *zone; frontier != (Set{}); {
		var next Set
		for d := range Direction(8) {
			next = next.or(frontier.Shifted(d.Opposite()).and(open[d]))
		}
		next = next.except(*zone)
		*zone, frontier = zone.or(next), next.and(*bouncy)
	}
}
