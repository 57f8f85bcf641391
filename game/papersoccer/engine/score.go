// Package engine plays paper soccer: a best-first search over the value
// network, an exact solver and the five levels.
package engine

import "math"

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

func (s Score) proven() bool { return s.Won() || s.Lost() }

// Chance returns the probability of winning.
func (s Score) Chance() float64 { return 0.5 + float64(s.unit())/2 }

func (s Score) unit() float32 { return float32(min(max(s, -Sure), Sure)) / float32(Sure) }

// plies is the length of a proof in turns of both sides.
func (s Score) plies() int { return int(Win - max(s, -s)) }

// Proof is the length of a proof in turns of both sides, negative for a loss, or 0 for an estimate.
func (s Score) Proof() int {
	switch {
	case s.Won():
		return s.plies()
	case s.Lost():
		return -s.plies()
	}
	return 0
}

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

func squash(logOdds int) Score { return squashed[min(max(logOdds, -2048), 2048)+2048] }

// unsquashed is the reverse, for every 16th estimate.
var unsquashed = func() (table [2*Sure/16 + 1]int16) {
	for i := range table {
		unit := float64(16*i)/float64(Sure) - 1
		table[i] = int16(512 * math.Atanh(min(max(unit, -0.999), 0.999)))
	}
	return table
}()

// logOdds puts a loss well below every estimate.
func (s Score) logOdds() int {
	if s.Lost() {
		return -3000
	}
	return int(unsquashed[(min(s, Sure)+Sure)/16])
}
