package tournament

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"kickabout/game/rating"
	"kickabout/game/tournament/internal/swiss"
)

// leagueDay is the longest that a league's next round waits for the matches before it.
const leagueDay = 24 * time.Hour

// plan sets a tournament up for the field that starts it.
func (t *Tournament) plan() {
	field := len(t.Entrants)
	allPlayAll := field - 1 + field%2
	switch t.Format {
	case Swiss:
		t.LastRound = cmp.Or(t.LastRound, min(max(bits.Len(uint(field-1)), 3), allPlayAll))
	case League:
		t.LastRound = allPlayAll
	default:
		t.draw()
	}
}

// pairLeagueRound uses the circle method. In an odd field the one in the middle is nobody, and their opponent rests.
func (t *Tournament) pairLeagueRound(now time.Time) {
	circle := t.LastRound
	for k := range (circle + 1) / 2 {
		sides, swapped := [2]int{(t.Round + k) % circle, (t.Round - k + circle) % circle}, k%2 == 1
		if k == 0 {
			sides[1], swapped = circle, t.Round%2 == 1
		}
		if swapped {
			slices.Reverse(sides[:])
		}
		if !slices.Contains(sides[:], len(t.Entrants)) {
			t.Pairings = append(t.Pairings, Tie{Round: t.Round + 1, Sides: sides})
		}
	}
	t.Round, t.NextRound = t.Round+1, now.Add(leagueDay)
}

// pairSwissRound ends the event early if the players who are left cannot all meet someone new.
func (t *Tournament) pairSwissRound() {
	field := t.swissField()
	pairs := swiss.Pair(field)
	if len(field) < 2 || pairs == nil {
		t.LastRound = t.Round
		return
	}
	t.Round++
	for _, sides := range pairs {
		tie := Tie{Round: t.Round, Sides: sides}
		if sides[1] == swiss.Nobody {
			tie.Sides[1], tie.Result = Bye, FirstWins
		}
		t.Pairings = append(t.Pairings, tie)
	}
}

func (t *Tournament) swissField() []swiss.Player {
	field := make([]swiss.Player, len(t.Entrants))
	for i := range field {
		field[i].ID = i
	}
	for _, tie := range t.Pairings {
		for side, entrant := range tie.Sides {
			if entrant == Bye {
				continue
			}
			p, other := &field[entrant], tie.Sides[1-side]
			if p.Halves += int(2 * tie.Result.Points(side)); other == Bye {
				p.Byes++
			} else {
				p.Met, p.KickOffs = append(p.Met, other), append(p.KickOffs, side == 0)
			}
		}
	}
	field = slices.DeleteFunc(field, func(p swiss.Player) bool { return t.absent(p.ID) })
	slices.SortStableFunc(field, func(a, b swiss.Player) int { return b.Halves - a.Halves })
	return field
}

// Score is an entrant's line in the standings.
type Score struct {
	Entrant int
	Points  float64
	rating.Record
	// TieBreaks holds those that Tournament.TieBreaks names.
	TieBreaks [2]float64
	// Absent says that they have withdrawn or been dropped.
	Absent bool
}

// TieBreaks names what parts equal points, before the seed does.
func (t *Tournament) TieBreaks() [2]string {
	if t.Format == League {
		return [2]string{"berger", "wins"}
	}
	return [2]string{"buchholz", "berger"}
}

// Scores returns the standings of a Swiss or a league, best first. Those who were dropped or erased come last.
func (t *Tournament) Scores() []Score {
	scores := make([]Score, len(t.Entrants))
	t.eachResult(func(entrant, _ int, points float64) {
		scores[entrant].Points += points
		scores[entrant].Count(points, 1)
	})
	buchholz, berger := make([]float64, len(scores)), make([]float64, len(scores))
	t.eachResult(func(entrant, opponent int, points float64) {
		if opponent != Bye {
			buchholz[entrant] += scores[opponent].Points
			berger[entrant] += points * scores[opponent].Points
		}
	})
	var ranked, struck []Score
	for i, s := range scores {
		if s.Entrant, s.Absent, s.TieBreaks = i, t.absent(i), [2]float64{buchholz[i], berger[i]}; t.Format == League {
			s.TieBreaks = [2]float64{berger[i], float64(s.Wins)}
		}
		if t.struck(i) {
			struck = append(struck, s)
		} else {
			ranked = append(ranked, s)
		}
	}
	slices.SortStableFunc(ranked, func(a, b Score) int {
		return cmp.Or(cmp.Compare(b.Points, a.Points), slices.Compare(b.TieBreaks[:], a.TieBreaks[:]))
	})
	return append(ranked, struck...)
}

func (t *Tournament) eachResult(visit func(entrant, opponent int, points float64)) {
	for _, tie := range t.Pairings {
		for side, entrant := range tie.Sides {
			if entrant != Bye && tie.Result != Unplayed {
				visit(entrant, tie.Sides[1-side], tie.Result.Points(side))
			}
		}
	}
}
