package tournament

import (
	"iter"
	"slices"
	"time"

	"kickabout/game"
)

// Tie is the meeting of two entrants, over one match or several. The tags are a storage format.
type Tie struct {
	Round int `json:"round"`
	// Sides holds indexes into Entrants. The first kicks off, and they then take turns. The second may be Bye.
	Sides  [2]int    `json:"sides"`
	Match  game.ID   `json:"match,omitempty"` // the one being played, or the last one of a decided tie
	Result TieResult `json:"result,omitempty"`
	Tally
}

// Tally is how far a tie has come.
type Tally struct {
	Games  int    `json:"games,omitempty"`
	Halves [2]int `json:"halves,omitzero"` // each side's half points
	Ruled  bool   `json:"ruled,omitempty"` // an organiser has set the result
}

// TieResult is how a tie has ended.
type TieResult string

// The results.
const (
	Unplayed    TieResult = ""
	FirstWins   TieResult = "1-0"
	SecondWins  TieResult = "0-1"
	Drawn       TieResult = "draw"
	NeitherWins TieResult = "0-0"
	// Uncounted is for an arena's match that was cancelled, or was running at the bell.
	Uncounted TieResult = "uncounted"
)

func wonBy(side int) TieResult { return [2]TieResult{FirstWins, SecondWins}[side] }

// Points returns what a side gets for a result.
func (r TieResult) Points(side int) float64 {
	switch r {
	case wonBy(side):
		return 1
	case Drawn:
		return 0.5
	}
	return 0
}

// Playing reports that one of its matches is running.
func (tie Tie) Playing() bool { return tie.Result == Unplayed && tie.Match != "" }

// played tells a result from a forfeit. One that an organiser has set stands for a match, unless both lose.
func (tie Tie) played() bool { return tie.Games > 0 || tie.Ruled && tie.Result != NeitherWins }

// side returns the side that has a seat in the tie's current match.
func (tie Tie) side(seat game.Seat) int { return (int(seat) + tie.Games) % 2 }

// Ties yields the ties whose sides are known, round by round, each with its number.
func (t *Tournament) Ties(yield func(int, Tie) bool) {
	for n, tie := range t.Pairings {
		if !yield(n, tie) {
			return
		}
	}
	for first := len(t.Slots) / 4; first >= 1; first /= 2 {
		for n := first; n < 2*first; n++ {
			if tie := t.tieFor(n); !slices.Contains(tie.Sides[:], Undecided) && !yield(n, tie) {
				return
			}
		}
	}
}

// Tie returns the tie with a number, if there is one between two entrants.
func (t *Tournament) Tie(number int) (Tie, bool) {
	for n, tie := range t.Ties {
		if n == number {
			return tie, tie.Sides[1] != Bye
		}
	}
	return Tie{}, false
}

// Results lists how its ties can end.
func (t *Tournament) Results() []TieResult {
	if t.IsKnockout() {
		return []TieResult{FirstWins, SecondWins}
	}
	return []TieResult{FirstWins, SecondWins, Drawn, NeitherWins}
}

// MatchesOf returns the matches that a person is playing in it.
func (t *Tournament) MatchesOf(user game.UserID) (matches []game.ID) {
	for _, tie := range t.TiesOf(user) {
		if tie.Playing() {
			matches = append(matches, tie.Match)
		}
	}
	return matches
}

// TiesOf yields a person's ties against other entrants, each with its number.
func (t *Tournament) TiesOf(user game.UserID) iter.Seq2[int, Tie] {
	return func(yield func(int, Tie) bool) {
		entrant := t.entrant(user)
		for n, tie := range t.Ties {
			if tie.Sides[1] != Bye && slices.Contains(tie.Sides[:], entrant) && !yield(n, tie) {
				return
			}
		}
	}
}

func (t *Tournament) put(n int, tie Tie) {
	if t.IsKnockout() {
		t.fillSlot(n, tie)
	} else {
		t.Pairings[n] = tie
	}
}

// Playable gives walkovers and opens rounds, and then returns the ties whose next match can start.
func (t *Tournament) Playable(now time.Time) []int {
	if t.Format == Arena {
		return t.playArena(now)
	}
	for {
		ready, undecided := t.settleTies()
		more := t.Round < t.LastRound
		switch {
		case more && t.Format == League && (!undecided || !now.Before(t.NextRound)):
			t.pairLeagueRound(now)
		case undecided:
			return ready
		case more && t.Format == Swiss:
			t.pairSwissRound()
		default:
			t.conclude(now)
			return nil
		}
	}
}

func (t *Tournament) settleTies() (ready []int, undecided bool) {
	for n, tie := range t.Ties {
		if tie.Result == Unplayed && tie.Match == "" {
			tie.Result = t.walkover(tie)
			if t.put(n, tie); tie.Result == Unplayed {
				ready = append(ready, n)
			}
		}
		undecided = undecided || tie.Result == Unplayed
	}
	return ready, undecided
}

func (t *Tournament) walkover(tie Tie) TieResult {
	switch first, second := t.absent(tie.Sides[0]), t.absent(tie.Sides[1]); {
	case first && second:
		return NeitherWins
	case first:
		return SecondWins
	case second:
		return FirstWins
	}
	return Unplayed
}

// Record enters a match's result. A cancelled match is played again, and a no-show costs the whole tie.
func (t *Tournament) Record(m *game.Match) {
	for n, tie := range t.Ties {
		if !tie.Playing() || tie.Match != m.ID {
			continue
		}
		t.NoteMoves(m)
		switch winner := m.Outcome.Winner(); {
		case t.pastTheBell(m.Ended): // the clock has yet to see to it
			tie.Result = Uncounted
		case t.Format == Arena && hastyDraw(m):
			tie.Result = NeitherWins
		case m.Outcome.Reason == game.Abandoned:
			tie.Result = NeitherWins
			t.excuse(tie.Sides[:]...)
		case m.Outcome.Reason == game.NoShow && winner != game.Nobody:
			tie.Result = wonBy(tie.side(winner))
			t.excuse(tie.Sides[tie.side(winner.Other())])
		case m.Status == game.Finished:
			tie.count(winner)
			tie.Result = t.resultOf(tie.Tally)
		}
		if tie.Result == Unplayed {
			tie.Match = ""
		}
		t.put(n, tie)
		return
	}
}

// NoteMoves is for each of its matches that ends, with a result or without.
func (t *Tournament) NoteMoves(m *game.Match) {
	t.Moved = t.Moved || !m.Untouched(0) || !m.Untouched(1)
}

// excuse withdraws those who did not turn up, so that no further Swiss round or arena match waits for them.
func (t *Tournament) excuse(entrants ...int) {
	for _, entrant := range entrants {
		if (t.Format == Swiss || t.Format == Arena) && !t.absent(entrant) {
			t.Withdrawn = append(t.Withdrawn, t.Entrants[entrant].User)
		}
	}
}

func (tie *Tie) count(winner game.Seat) {
	if winner == game.Nobody {
		tie.Halves[0]++
		tie.Halves[1]++
	} else {
		tie.Halves[tie.side(winner)] += 2
	}
	tie.Games++
}

// resultOf decides a tie once the games that are left cannot turn it. A level knockout tie goes on.
func (t *Tournament) resultOf(tally Tally) TieResult {
	lead, toPlay := tally.Halves[0]-tally.Halves[1], max(max(t.BestOf, 1)-tally.Games, 0)
	switch {
	case lead > 2*toPlay:
		return FirstWins
	case -lead > 2*toPlay:
		return SecondWins
	case toPlay == 0 && !t.IsKnockout():
		return Drawn
	}
	return Unplayed
}

// Matches returns the matches whose results it is waiting for.
func (t *Tournament) Matches() (matches []game.ID) {
	for _, tie := range t.Ties {
		if tie.Playing() && t.Status == game.Running {
			matches = append(matches, tie.Match)
		}
	}
	return matches
}

// LineUp returns the entrants of a tie's next match, by seat.
func (t *Tournament) LineUp(number int) [2]*game.Player {
	tie, _ := t.Tie(number)
	return [2]*game.Player{&t.Entrants[tie.Sides[tie.side(0)]], &t.Entrants[tie.Sides[tie.side(1)]]}
}

// SetMatch notes the match in which a tie is being played.
func (t *Tournament) SetMatch(number int, match game.ID) {
	tie, _ := t.Tie(number)
	tie.Match = match
	t.put(number, tie)
}
