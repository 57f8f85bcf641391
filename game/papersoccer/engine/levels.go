package engine

import (
	"math/rand/v2"
	"slices"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Skill says how well to play.
type Skill struct {
	Lapse       float64 // share of turns chosen by glance, without a search
	Care        float64 // share of glances that still notice a goal for either side
	Drift       float64 // share of glances that aim at nothing
	Evaluations int     // bound on the search of the other turns; 0 is none
}

// Engine plays any number of matches at once. It keeps one searcher for each
// search that has run at the same time, so the caller's bound on those bounds its memory.
type Engine struct {
	cache *Cache
	idle  chan *Searcher
}

// New returns an engine with an empty cache of 4 MB.
func New() *Engine { return &Engine{cache: NewCache(19), idle: make(chan *Searcher, 64)} }

// Play chooses a whole turn, or the rest of one, in a running position.
func (e *Engine) Play(p *pitch.Position, skill Skill, limits Limits, random *rand.Rand) Choice {
	var s *Searcher
	select {
	case s = <-e.idle:
	default:
		s = NewSearcher(nil, MatchStyle())
	}
	defer func() {
		select {
		case e.idle <- s:
		default:
		}
	}()
	n := network.Embedded(p.Pitch.Variant)
	if skill.Lapse > 0 && random.Float64() < skill.Lapse {
		return Choice{Turn: glance(s.worker(0, n).turns, p, skill.attention(random), random)}
	}
	if skill.Evaluations > 0 { // the shared cache would give a weak level the results of stronger searches
		s.cache, s.tree.opening = nil, opening{}
		limits.Evaluations, limits.Helpers = skill.Evaluations, 0
	} else {
		s.cache, s.tree.opening = e.cache, openingOf(p)
	}
	return s.Search(n, p, limits)
}

// attention is how much a glance takes in.
type attention int

const (
	drifting attention = iota // only what concedes at once
	hasty                     // also the way forward, and a near goal
	careful                   // also any goal for either side
)

func (s Skill) attention(random *rand.Rand) attention {
	switch draw := random.Float64(); {
	case draw < s.Care:
		return careful
	case draw < s.Care+s.Drift:
		return drifting
	}
	return hasty
}

// glance plays as a beginner does, by short routes. It never concedes while a safe turn exists.
func glance(turns *pitch.Turns, p *pitch.Position, seeing attention, random *rand.Rand) (best pitch.Steps) {
	bestAppeal := 0.0
	for turns.Start(p, 1); turns.Next(); {
		after, steps := *p, turns.Steps()
		after.Play(steps)
		forward := after.RowsUp(p.Mover)
		if seeing == drifting {
			forward = 0
		}
		appeal := float64(forward) - 0.3*float64(len(steps)) + random.NormFloat64()*0.6
		switch {
		case after.Ending != pitch.Running && after.Scorer != p.Mover:
			appeal -= 1000
		case after.Ending != pitch.Running && (seeing == careful || seeing == hasty && len(steps) <= glanceSteps):
			appeal += 1000
		case seeing == careful && after.CanScore():
			appeal -= 100
		}
		if best == nil || appeal > bestAppeal {
			best, bestAppeal = slices.Clone(steps), appeal
		}
	}
	return best
}

// glanceSteps is the longest way to the goal that a hasty glance is sure to see.
const glanceSteps = 4
