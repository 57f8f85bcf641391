// Package engine plays paper soccer: a best-first search over the value
// network, an exact solver, the five levels and the line protocol.
package engine

import (
	"math"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Score is a position's worth to one side. Estimates lie within ±Sure; beyond
// them lie proofs, which count the turns that both sides still have to play.
type Score int16

// Bounds of a Score.
const (
	Sure Score = 10000
	Win  Score = 30000
)

// Won reports a proven win.
func (s Score) Won() bool { return s > Sure }

// Lost reports a proven loss.
func (s Score) Lost() bool { return s < -Sure }

// Chance returns the probability of winning.
func (s Score) Chance() float64 { return 0.5 + float64(s.unit())/2 }

func (s Score) unit() float32 { return float32(min(max(s, -Sure), Sure)) / float32(Sure) }

// plies is the length of a proof in turns of both sides.
func (s Score) plies() int { return int(Win - max(s, -s)) }

// before turns the score of a position into that of the turn that led to it.
func (s Score) before() Score {
	switch {
	case s.Won():
		return 1 - s
	case s.Lost():
		return -1 - s
	}
	return -s
}

// squashed maps log-odds, in 256ths from -8 to 8, to estimates.
var squashed = func() (table [4097]Score) {
	for i := range table {
		table[i] = Score(math.Round(float64(Sure) * math.Tanh(float64(i-2048)/512)))
	}
	return table
}()

// judge scores turns without searching. It serves one goroutine.
type judge struct {
	evaluator   *network.Evaluator
	cache       *Cache
	reach       pitch.Reach
	evaluations int
}

// turn scores, for mover, the turn that led to after.
func (j *judge) turn(mover pitch.Side, after *pitch.Position) Score {
	j.evaluations++
	if after.Ending != pitch.Running {
		return ended(mover, after)
	}
	after.Reach(&j.reach)
	if j.reach.Ring[0].Meets(&after.Pitch.Goals[after.Mover]) {
		return (Win - 1).before()
	}
	if known, ok := j.cache.get(after.Hash()); ok {
		return known.before()
	}
	logOdds := j.evaluator.Evaluate(after, &j.reach)
	return -squashed[min(max(logOdds, -2048), 2048)+2048]
}

func ended(mover pitch.Side, after *pitch.Position) Score {
	if after.Scorer == mover {
		return Win - 1
	}
	return 1 - Win
}
