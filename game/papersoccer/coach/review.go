// Package coach teaches paper soccer with the engine: reviews and puzzles.
package coach

import (
	"math"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
)

// Review is what the engine makes of a match.
type Review struct {
	// Chances holds seat 0's chance of the next goal before each turn, and at the end.
	Chances []float64
	// Turn is the turning point, from 0: the turn that gave most away.
	Turn           int
	Before         *papersoccer.State
	Played, Better pitch.Steps
	// From and To are its player's chances with the better turn and with the played one.
	From, To float64
	// Mistakes holds further turns for a picture to mark.
	Mistakes []int
}

// NewReview shares a budget among the whole turns of a match. It returns nil if there are none.
//
// Deprecated: It depends on the clock. Use papersoccer.Rules.Analysis, which gives the same each time.
func NewReview(rules *papersoccer.Rules, m *game.Match, budget game.Budget) *Review {
	positions, turns := split(rules.Start(m.Setup()).(*papersoccer.State), m.Log)
	if len(turns) == 0 {
		return nil
	}
	budget.Time /= time.Duration(len(positions))
	r := &Review{Chances: make([]float64, len(positions))}
	worst := math.Inf(-1)
	// Backward, so that each search finds what followed in the cache.
	for i := len(positions) - 1; i >= 0; i-- {
		rally := &positions[i].Rally
		if rally.Ending != pitch.Running {
			r.Chances[i] = float64(rally.Scorer.Other())
			continue
		}
		best := rules.Choose(&rally.Position, game.Hard, budget)
		r.Chances[i] = forSide(rally.Mover, best.Score.Chance())
		if i == len(turns) {
			continue
		}
		played, better := rally.Position, rally.Position
		played.Play(turns[i])
		better.Play(best.Turn)
		left := forSide(rally.Mover, r.Chances[i+1])
		if played.Ending != pitch.Running {
			left = forSide(rally.Mover, float64(played.Scorer.Other()))
		}
		loss := best.Score.Chance() - left
		if played.Hash() == better.Hash() {
			loss-- // the engine's own choice is no mistake, whatever came of it
		}
		if loss > worst {
			worst, r.Turn, r.Before = loss, i, positions[i]
			r.Played, r.To = turns[i], left
			r.Better, r.From = best.Turn, best.Score.Chance()
		}
	}
	return r
}

// forSide turns seat 0's chance into a side's, or back.
func forSide(side pitch.Side, chance float64) float64 {
	if side == pitch.Down {
		return 1 - chance
	}
	return chance
}

// split returns a log's whole turns, and the positions before and after them.
func split(start *papersoccer.State, log game.Log) (positions []*papersoccer.State, turns []pitch.Steps) {
	positions = append(positions, start)
	var turn pitch.Steps
	for _, entry := range log {
		step, err := pitch.ParseDigits(string(entry.Move))
		if err != nil { // a resignation, or the clock
			break
		}
		turn = append(turn, step...)
		if after := positions[len(turns)].After(turn); after.Turn() > len(turns) {
			positions, turns, turn = append(positions, after), append(turns, turn), nil
		}
	}
	return positions, turns
}
