// Package swiss pairs a round of a Swiss event: the cheapest matching of the whole field that leaves the later rounds playable.
package swiss

import (
	"cmp"
	"slices"

	"kickabout/kit/matching"
)

// Player is what pairing needs to know of someone.
type Player struct {
	ID int
	// Halves is their score in half points.
	Halves int
	Met    []int
	// KickOffs says for each tie so far whether they kicked off.
	KickOffs []bool
	Byes     int
}

// Nobody stands for the bye.
const Nobody = -1

// What a pairing costs. Each weighs more than all those after it can add up to, with 128 players and 15 rounds.
const (
	perPlaceOfTheBye = 1 << 46
	lopsidedKickOffs = 1 << 39
	perSquaredGap    = 1 << 22
	sameKickOffWish  = 1 << 15
	perPlaceAmiss    = 1
)

// Pair returns the pairs' IDs, with whoever kicks off first, best pair first. The field is in the order of score and then seed.
// Of the rounds that are left, this one included, it keeps as many playable as it can. It returns nil if some two would have to meet again.
func Pair(field []Player, roundsLeft int) (pairs [][2]int) {
	for i, j := range choose(field, roundsLeft) {
		switch {
		case i > j:
		case j == len(field):
			pairs = append(pairs, [2]int{field[i].ID, Nobody})
		case kicksOff(field[i], field[j], len(pairs)):
			pairs = append(pairs, [2]int{field[i].ID, field[j].ID})
		default:
			pairs = append(pairs, [2]int{field[j].ID, field[i].ID})
		}
	}
	return pairs
}

// round holds each player's opponent, by their places in the field. In an odd field, the place after the last is the bye.
type round []int

// choose takes the cheapest round, unless it would end the event sooner than another.
func choose(field []Player, roundsLeft int) round {
	cost := costs(field, func(higher, lower int) int64 { return costOf(field, higher, lower) })
	best := round(matching.Cheapest(cost))
	if best == nil || playable(after(field, best), roundsLeft-1) {
		return best
	}
	plan := longestPlan(field, roundsLeft)
	candidates := slices.Concat([]round{best}, nextCheapest(cost, best), plan)
	candidates = slices.DeleteFunc(candidates, func(r round) bool { return r.cost(cost) == matching.Forbidden })
	slices.SortStableFunc(candidates, func(a, b round) int { return cmp.Compare(a.cost(cost), b.cost(cost)) })
	for _, r := range candidates {
		if playable(after(field, r), len(plan)-1) { // the plan's first round always is
			return r
		}
	}
	return best
}

// nextCheapest returns, for each pair of a round, the cheapest round without that pair.
func nextCheapest(cost [][]int64, best round) (others []round) {
	for i, j := range best {
		if i > j {
			continue
		}
		own := cost[i][j]
		cost[i][j], cost[j][i] = matching.Forbidden, matching.Forbidden
		if other := matching.Cheapest(cost); other != nil {
			others = append(others, other)
		}
		cost[i][j], cost[j][i] = own, own
	}
	return others
}

func (r round) cost(cost [][]int64) (total int64) {
	for i, j := range r {
		if cost[i][j] == matching.Forbidden {
			return matching.Forbidden
		}
		if i < j {
			total += cost[i][j]
		}
	}
	return total
}

// places counts the bye too.
func places(field []Player) int { return len(field) + len(field)%2 }

// costs prices every pair that may meet.
func costs(field []Player, price func(higher, lower int) int64) [][]int64 {
	cost := make([][]int64, places(field))
	for lower := range cost {
		cost[lower] = make([]int64, len(cost))
		for higher := range lower {
			cost[lower][higher] = matching.Forbidden
			if mayMeet(field, higher, lower) {
				cost[lower][higher] = price(higher, lower)
			}
			cost[higher][lower] = cost[lower][higher]
		}
	}
	return cost
}

// mayMeet holds the two rules that never bend: nobody meets twice, and the bye goes to one of those who have had the fewest.
func mayMeet(field []Player, higher, lower int) bool {
	if lower == len(field) {
		return !slices.ContainsFunc(field, func(p Player) bool { return p.Byes < field[higher].Byes })
	}
	return !slices.Contains(field[higher].Met, field[lower].ID)
}

func costOf(field []Player, higher, lower int) int64 {
	if lower == len(field) {
		return int64(len(field)-higher) * perPlaceOfTheBye
	}
	a, b := field[higher], field[lower]
	gap := int64(a.Halves - b.Halves)
	cost := gap*gap*perSquaredGap + placesAmiss(field, higher, lower)*perPlaceAmiss
	if x, y := a.wish(), b.wish(); x*y > 0 && min(abs(x), abs(y)) >= must {
		cost += lopsidedKickOffs
	} else if x*y > 0 {
		cost += sameKickOffWish
	}
	return cost
}

// placesAmiss is 0 when the top half of a score group meets its bottom half in order, and when neighbours meet across groups.
func placesAmiss(field []Player, higher, lower int) int64 {
	if field[higher].Halves != field[lower].Halves {
		return int64(lower - higher - 1)
	}
	group := 0
	for _, p := range field {
		if p.Halves == field[higher].Halves {
			group++
		}
	}
	return int64(abs(lower - higher - group/2))
}

// must is a wish that has to be met, or they would be three ahead or have one side three times running.
const must = 3

// wish is how much a player should kick off next, or if negative should not.
func (p Player) wish() int {
	behind, n := 0, len(p.KickOffs)
	if n == 0 {
		return 0
	}
	for _, kickedOff := range p.KickOffs {
		behind += toKickOff(kickedOff)
	}
	last := toKickOff(p.KickOffs[n-1])
	switch {
	case abs(behind) >= 2:
		return 2 * behind
	case n > 1 && p.KickOffs[n-1] == p.KickOffs[n-2]:
		return must * last
	case behind != 0:
		return 2 * behind
	}
	return last
}

func toKickOff(kickedOff bool) int {
	if kickedOff {
		return -1
	}
	return 1
}

// kicksOff gives the stronger wish its way, and between equal ones alternates down the list.
func kicksOff(higher, lower Player, board int) bool {
	if higher.wish() != lower.wish() {
		return higher.wish() > lower.wish()
	}
	return board%2 == 0
}

func abs(n int) int { return max(n, -n) }
