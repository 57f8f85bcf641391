// Package swiss pairs a round of a Swiss event, as one cheapest matching of the whole field.
package swiss

import (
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

// Pair returns the pairs' IDs, with whoever kicks off first, best pair first. The field is in the order of
// score and then seed. It returns nil if some two would have to meet again.
func Pair(field []Player) (pairs [][2]int) {
	size := len(field) + len(field)%2
	cost := make([][]int64, size)
	for i := range cost {
		cost[i] = make([]int64, size)
		for j := range i {
			cost[i][j] = costOf(field, j, i)
			cost[j][i] = cost[i][j]
		}
	}
	for i, j := range matching.Cheapest(cost) {
		switch {
		case j == len(field):
			pairs = append(pairs, [2]int{field[i].ID, Nobody})
		case i > j:
		case kicksOff(field[i], field[j], len(pairs)):
			pairs = append(pairs, [2]int{field[i].ID, field[j].ID})
		default:
			pairs = append(pairs, [2]int{field[j].ID, field[i].ID})
		}
	}
	return pairs
}

func costOf(field []Player, higher, lower int) int64 {
	a := field[higher]
	if lower == len(field) {
		if slices.ContainsFunc(field, func(p Player) bool { return p.Byes < a.Byes }) {
			return matching.Forbidden
		}
		return int64(len(field)-higher) * perPlaceOfTheBye
	}
	b := field[lower]
	if slices.Contains(a.Met, b.ID) {
		return matching.Forbidden
	}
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
