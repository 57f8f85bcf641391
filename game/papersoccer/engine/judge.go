package engine

import (
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// judge scores turns without searching. It serves one goroutine.
type judge struct {
	evaluator   *network.Evaluator
	cache       *Cache
	reach       pitch.Reach
	evaluations int
}

// impression is the network's evaluation of a running position. The zero value says that its mover can score.
type impression struct {
	logOdds int16  // that the mover wins
	class   uint16 // equal for positions with the same ball and the same reach from there
}

// conceding is the score of a turn that lets the opponent score.
const conceding = 2 - Win

// turn scores, for mover, the turn that led to after.
func (j *judge) turn(mover pitch.Side, after *pitch.Position) Score {
	j.evaluations++
	if after.Ending != pitch.Running {
		return ended(mover, after)
	}
	if known, ok := j.cache.get(after.Hash()); ok {
		return known.before()
	}
	if seen := j.look(after); seen.class != 0 {
		return -squash(int(seen.logOdds))
	}
	return conceding
}

func (j *judge) look(p *pitch.Position) impression {
	if p.Reach(&j.reach); j.reach.Ring[0].Meets(&p.Pitch.Goals[p.Mover]) {
		return impression{}
	}
	h := uint64(p.Ball)
	for _, word := range &j.reach.Ring[0] {
		h = (h ^ h>>29 ^ word) * 0x9e3779b97f4a7c15
	}
	const farthest = 4096
	return impression{int16(min(max(j.evaluator.Evaluate(p, &j.reach), -farthest), farthest)), uint16(h>>48) | 1}
}

func ended(mover pitch.Side, after *pitch.Position) Score {
	if after.Scorer == mover {
		return Win - 1
	}
	return 1 - Win
}

// memo caches the network's recent evaluations. It changes no result.
type memo [1 << 17]memoEntry

type memoEntry struct {
	check uint32
	impression
}

func (m *memo) get(hash uint64) (impression, bool) {
	entry := m[hash%uint64(len(m))]
	return entry.impression, entry.check == uint32(hash>>32)
}

func (m *memo) put(hash uint64, seen impression) {
	m[hash%uint64(len(m))] = memoEntry{uint32(hash >> 32), seen}
}
