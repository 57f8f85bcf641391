package tournament

import (
	"slices"
	"time"

	"kickabout/game"
)

// Final is how a tournament has ended. Only a correction replaces it. The tags are a storage format.
type Final struct {
	Champion int     `json:"champion"`         // an index into Entrants, or Undecided for nobody
	Scores   []Score `json:"scores,omitempty"` // a knockout has its bracket instead
}

// HasChampion reports that it is finished, and that someone has won it.
func (t *Tournament) HasChampion() bool {
	return t.Status == game.Finished && t.final().Champion != Undecided
}

// Champion returns the winner of a finished tournament, or the zero value if there is none.
func (t *Tournament) Champion() game.Player {
	if !t.HasChampion() {
		return game.Player{}
	}
	return t.Entrants[t.final().Champion]
}

// final is for a finished tournament. One that was stored without its Final was ranked with no rule for unplayed rounds.
func (t *Tournament) final() *Final {
	switch {
	case t.Final != nil:
		return t.Final
	case t.IsKnockout():
		return &Final{Champion: t.Slots[1].Entrant}
	}
	cards := t.cards()
	scores := t.rank(t.blankScores(), cards, plainOpposition(cards))
	return &Final{Champion: scores[0].Entrant, Scores: scores}
}

// conclude finishes a tournament whose ties are all decided.
func (t *Tournament) conclude(now time.Time) {
	if firstTime := t.Final == nil && t.Crowned == 0; firstTime {
		t.Ended = now
	}
	t.Status, t.Crowned, t.Final = game.Finished, t.Revision+1, t.judge()
}

// judge crowns nobody if nobody has played, or scored in an arena, or if nobody who may win is left.
func (t *Tournament) judge() *Final {
	final := &Final{Champion: Undecided}
	if t.IsKnockout() {
		if winner := t.Slots[1].Entrant; t.Contested() && !t.struck(winner) {
			final.Champion = winner
		}
		return final
	}
	final.Scores = t.currentScores()
	if best := final.Scores[0]; t.Contested() && best.ranked() && (t.Format != Arena || best.Points > 0) {
		final.Champion = best.Entrant
	}
	return final
}

// Contested reports that someone has moved or resigned in it, or that an organiser has given a result.
func (t *Tournament) Contested() bool {
	for _, tie := range t.Ties {
		if tie.played() {
			return true
		}
	}
	return t.Moved
}

// NewChampion returns whom the change that is being made has crowned, if anyone.
func (t *Tournament) NewChampion() game.UserID {
	if t.Crowned <= t.Revision {
		return ""
	}
	return t.Champion().User
}

// Disqualify drops the NewChampion. The title goes to the next in the standings, and in a knockout to nobody.
func (t *Tournament) Disqualify() {
	t.strike(t.NewChampion())
	t.Final = t.judge()
}

// fits reports that it names only the tournament's entrants, and has a line for each if it should.
func (f *Final) fits(t *Tournament) bool {
	stray := func(s Score) bool { return s.Entrant < 0 || s.Entrant >= len(t.Entrants) }
	complete := t.IsKnockout() || len(f.Scores) == len(t.Entrants)
	return f.Champion >= Undecided && f.Champion < len(t.Entrants) && complete && !slices.ContainsFunc(f.Scores, stray)
}
