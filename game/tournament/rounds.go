package tournament

import (
	"cmp"
	"math/bits"
	"slices"
	"time"

	"kickabout/game/tournament/internal/swiss"
)

// leagueDay is the longest that a league's next round waits for the matches before it.
const leagueDay = 24 * time.Hour

// plan sets a tournament up for the field that starts it.
func (t *Tournament) plan() {
	switch t.Format {
	case Swiss:
		knockoutRounds := bits.Len(uint(len(t.Entrants) - 1))
		t.LastRound = cmp.Or(t.LastRound, min(max(knockoutRounds, 3), t.MostRounds()))
	case League:
		t.LastRound = t.MostRounds()
	default:
		t.draw()
	}
}

// MostRounds is how many rounds it takes until all entrants have met.
func (t *Tournament) MostRounds() int { return len(t.Entrants) - 1 + len(t.Entrants)%2 }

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

// EarlyEnd says why a Swiss has ended before its last round. The tags and the causes are a storage format.
type EarlyEnd struct {
	Promised int   `json:"promised"` // the rounds that it was to have
	Cause    Cause `json:"cause"`
}

// Cause is what keeps a round from being paired.
type Cause string

// The causes.
const (
	TooFewLeft  Cause = "too-few-left"
	OnlyRepeats Cause = "only-repeats"
)

func (t *Tournament) endEarly(cause Cause) {
	t.EarlyEnd, t.LastRound = EarlyEnd{Promised: t.LastRound, Cause: cause}, t.Round
}

// pairSwissRound ends the event early if the players who are left cannot all meet someone new.
func (t *Tournament) pairSwissRound() {
	field := t.swissField()
	if len(field) < 2 {
		t.endEarly(TooFewLeft)
		return
	}
	pairs := swiss.Pair(field, t.LastRound-t.Round)
	if pairs == nil {
		t.endEarly(OnlyRepeats)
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
