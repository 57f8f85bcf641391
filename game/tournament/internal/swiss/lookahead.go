package swiss

import (
	"math/rand/v2"
	"slices"

	"kickabout/kit/matching"
)

// attempts bounds the search for a plan. An exhaustive search is an edge colouring, which can take exponential time.
const attempts = 100

// playable reports that a field has a way to play so many more rounds.
func playable(field []Player, rounds int) bool {
	return rounds <= 0 || roomy(field, rounds) || len(longestPlan(field, rounds)) == rounds
}

// roomy reports that the rounds can be played however they are paired, which spares large fields the search.
// By Dirac's theorem, a round can be paired while everyone may still meet half of the field.
func roomy(field []Player, rounds int) bool {
	return fewestOpponents(field)-(rounds-1) >= places(field)/2
}

// fewestOpponents is the least choice that anyone has, with the bye as one more player.
func fewestOpponents(field []Player) int {
	opponents := make([]int, places(field))
	for lower := range opponents {
		for higher := range lower {
			if mayMeet(field, higher, lower) {
				opponents[higher]++
				opponents[lower]++
			}
		}
	}
	return slices.Min(opponents)
}

// longestPlan looks for a way to play so many rounds, and otherwise returns the longest that it has found.
func longestPlan(field []Player, rounds int) (longest []round) {
	if len(field)%2 == 0 { // in an odd field, byes can come round again
		rounds = min(rounds, fewestOpponents(field))
	}
	for attempt := 0; attempt < attempts && len(longest) < rounds; attempt++ {
		if plan := randomPlan(field, rounds, attempt); len(plan) > len(longest) {
			longest = plan
		}
	}
	return longest
}

// randomPlan pairs round after round by lot, until it has enough or is stuck.
func randomPlan(field []Player, rounds, attempt int) (plan []round) {
	for len(plan) < rounds {
		next := drawLots(field, attempt)
		if next == nil {
			break
		}
		plan, field = append(plan, next), after(field, next)
	}
	return plan
}

// drawLots depends only on the attempt and on who has met whom, not on the scores. So the
// rest of a plan is found again once its first round has been played, and need not be stored.
func drawLots(field []Player, attempt int) round {
	id := func(place int) int {
		if place == len(field) {
			return Nobody
		}
		return field[place].ID
	}
	return matching.Cheapest(costs(field, func(higher, lower int) int64 {
		a, b := min(id(higher), id(lower)), max(id(higher), id(lower))
		lot := rand.NewPCG(uint64(attempt), uint64(a<<16+b))
		return int64(lot.Uint64() >> 16) // so wide that no two rounds cost the same
	}))
}

// after returns the field as it is once a round has been played, as far as mayMeet cares.
func after(field []Player, r round) []Player {
	next := slices.Clone(field)
	for i := range next {
		if r[i] == len(field) {
			next[i].Byes++
		} else {
			next[i].Met = append(slices.Clip(next[i].Met), field[r[i]].ID)
		}
	}
	return next
}
