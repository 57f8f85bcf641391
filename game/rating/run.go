package rating

import (
	"math"
	"slices"

	"kickabout/game"
)

// Run is a person's side of a series of matches between the same people, which is one rating period. The tags are a storage format.
type Run struct {
	ID game.ID `json:"id"` // the match that began it
	// Start is the person's rating as the run began, and Against each opponent's.
	Start   Rating   `json:"start"`
	Against []Rating `json:"against"`
	Matches int      `json:"matches"`
	// Points holds the sum of the scores against each opponent.
	Points []float64 `json:"points"`
}

// with returns the run with a match's scores counted so many times: 1 to add it, and -1 to take it out.
func (r Run) with(scores []float64, times int) Run {
	r.Matches += times
	r.Points = slices.Clone(r.Points)
	for i, score := range scores {
		r.Points[i] += float64(times) * score
	}
	return r
}

// rating is where the run's matches lead from its start.
func (r Run) rating() Rating {
	if r.Matches == 0 {
		return r.Start
	}
	tallies := make([]tally, len(r.Against))
	for i, against := range r.Against {
		tallies[i] = tally{against, r.Points[i], float64(r.Matches)}
	}
	next, gains := r.Start.period(tallies)
	for i, gain := range gains {
		next.Value += withoutOvershoot(gain, r.Start, tallies[i])
	}
	return next
}

// withoutOvershoot limits a gain that closes the gap to an opponent. In a long period Glicko-2 moves each of two players
// all the way to the other's old rating and beyond, so they swap places whatever the score. Here the gap stops at
// the one that the score shows, and the less certain rating covers more of the way.
func withoutOvershoot(gain float64, own Rating, t tally) float64 {
	gap := own.Value - t.against.Value
	if gap*gain >= 0 {
		return gain
	}
	const benefitOfDoubt = 0.25 // of a point for each side, so that a clean sweep shows a finite gap
	odds := (t.points + benefitOfDoubt) / (t.games - t.points + benefitOfDoubt)
	shownGap := glickoScale * math.Log(odds) / t.against.weight()
	share := t.against.certainty() / (t.against.certainty() + own.certainty())
	limit := share * (shownGap - gap)
	if gain > 0 {
		return min(gain, limit)
	}
	return max(gain, limit)
}

// next returns the rating that follows from one more match of the run. If other matches have come between,
// it adds what this match changes in the run, scaled down by the certainty that they brought.
func (r Run) next(current Rating, scores []float64) Rating {
	was, now := r.rating(), r.with(scores, 1).rating()
	if current == was {
		return now
	}
	certainty := current.certainty() + max(now.certainty()-was.certainty(), 0)
	gain := (now.Value - was.Value) * min(now.certainty()/certainty, 1)
	return Rating{current.Value + gain, 1 / math.Sqrt(certainty), current.Volatility}
}
