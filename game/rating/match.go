package rating

import (
	"cmp"
	"slices"
	"time"

	"kickabout/game"
)

const (
	// turnsToCount is how many turns a seat must have played to be rated.
	turnsToCount = 2
	// longestRun lets the ratings of two who only play each other follow their form.
	longestRun = 100
	// longestBreak is how long a run outlasts its last match once someone in it has played others.
	longestBreak = 12 * time.Hour
	// anchorDeviation is the doubt in a level's rating.
	anchorDeviation = 60
)

// Counted returns the seats of a finished match that have played enough to be rated, or none if those are fewer than two.
func Counted(m *game.Match) (seats game.Seats) {
	for seat := range m.Players.With(game.Person, game.Program, game.AI).All {
		if m.TurnsOf(seat) >= turnsToCount {
			seats |= seat.Only()
		}
	}
	if m.Outcome.Reason == game.NoShow || seats&(seats-1) == 0 {
		return 0
	}
	return seats
}

// RatedSeats returns the seats whose rating a match has changed.
func RatedSeats(m *game.Match) (seats game.Seats) {
	for seat, change := range m.Rated {
		if change != (game.Change{}) {
			seats |= game.Seat(seat).Only()
		}
	}
	return seats
}

// CountsInClub reports that a match counts on its server's ladder. A private one does not, since no moderator could find it to void.
func CountsInClub(m *game.Match) bool { return m.Visibility != game.Private && atHome(m, Counted(m)) }

// atHome reports that none of these seats joined from outside the match's server.
func atHome(m *game.Match, seats game.Seats) bool {
	return m.Community != "" && seats&m.Players.Where(func(p game.Player) bool { return p.Home != m.Community }) == 0
}

// RivalOf returns a seat's result against another.
func RivalOf(m *game.Match, seat, other game.Seat) Rival {
	rival := Rival{Opponent: m.Players[other].User, Name: m.Players[other].Name}
	rival.Count(m.Outcome.Against(seat, other), 1)
	return rival
}

// Rate enters a finished match into the accounts of its counted seats, and returns what it changes. Both go by seat.
// The AI needs no account.
func Rate(m *game.Match, accounts []Account) []game.Change {
	seats := Counted(m) &^ m.Players.With(game.AI)
	entries := make([]Entry, len(m.Players))
	for seat := range seats.All {
		entries[seat] = firstOfRun(m, seat, accounts)
	}
	continueRun(seats, accounts, entries)
	changes := make([]game.Change, len(m.Players))
	for seat := range seats.All {
		a := &accounts[seat]
		a.Name = m.Players[seat].Name
		a.Count(entries[seat].score(), 1)
		changes[seat] = a.enter(entries[seat])
		a.Entries = a.Entries[max(len(a.Entries)-EntriesKept, 0):]
	}
	return changes
}

// firstOfRun returns a seat's entry for a match that begins a run.
func firstOfRun(m *game.Match, seat game.Seat, accounts []Account) Entry {
	e := Entry{Match: m.ID, Ended: m.Ended}
	if own := accounts[seat].Entries; len(own) > 0 {
		e.Serial = own[len(own)-1].Serial + 1
	}
	others := slices.SortedFunc((Counted(m) &^ seat.Only()).All, func(a, b game.Seat) int {
		return cmp.Compare(m.Players[a].User, m.Players[b].User) // a rematch moves the seats round
	})
	e.Run = Run{ID: m.ID, Start: accounts[seat].Rating, Points: make([]float64, len(others))}
	for _, other := range others {
		p := m.Players[other]
		opponent, against := p.User, accounts[other].Rating
		if p.Role == game.AI {
			opponent = game.UserID("level-" + p.Level)
			against = Rating{Value: m.Rules.(game.Anchored).Anchor(p.Level), Deviation: anchorDeviation}
		}
		e.Opponents = append(e.Opponents, opponent)
		e.Scores = append(e.Scores, m.Outcome.Against(seat, other))
		e.Run.Against = append(e.Run.Against, against)
	}
	return e
}

// continueRun moves the entries into the run of the same people's last match, if that goes on for all of them.
func continueRun(seats game.Seats, accounts []Account, entries []Entry) {
	runs := make([]Run, len(entries))
	for seat := range seats.All {
		run, goesOn := accounts[seat].openRun(entries[seat])
		runs[seat] = run
		if !goesOn || run.ID != runs[seats.First()].ID {
			return
		}
	}
	for seat := range seats.All {
		entries[seat].Run = runs[seat]
	}
}

// openRun returns the run that a new entry could continue.
func (a *Account) openRun(next Entry) (run Run, goesOn bool) {
	for i, last := range slices.Backward(a.Entries) {
		if slices.Equal(last.Opponents, next.Opponents) {
			run = last.Run.with(last.Scores, 1)
			unbroken := i == len(a.Entries)-1
			return run, run.Matches < longestRun && (unbroken || next.Ended.Sub(last.Ended) < longestBreak)
		}
	}
	return Run{}, false
}

// AfterAI returns the standing of a seat after a finished match against the AI.
func (s Standing) AfterAI(m *game.Match, seat game.Seat) Standing {
	score := m.Outcome.Among(seat, m.Players.Where(func(game.Player) bool { return true }))
	s.AgainstAI.Count(score, 1)
	for _, p := range m.Players {
		if score == 1 && !m.Assisted && m.Players.Solo() && p.Level.Beats(s.BestLevel) {
			s.BestLevel = p.Level
		}
	}
	s.Name = m.Players[seat].Name
	return s
}

// OverallLadder returns the ladder that holds all of a person's or a program's rated matches of a game.
func OverallLadder(kind game.Kind, user game.UserID) Ladder {
	if user.IsProgram() {
		return ProgramLadder(kind)
	}
	return Ladder{Kind: kind}
}

// ClubLadder returns the ladder of a match's server, in the season that the match was rated in.
func ClubLadder(m *game.Match) Ladder { return Ladder{m.Kind, m.Community, m.Season} }

// ClubChanges returns what a rated match did on its server's ladder, or nil. The first release did not
// store that, so for its matches the overall changes stand in, as long as the season is beyond doubt.
func ClubChanges(m *game.Match, club game.Club) []game.Change {
	seats := RatedSeats(m)
	firstRelease := m.Rated[seats.First()].Certainty == 0
	if firstRelease && atHome(m, seats) && club.Season == 0 {
		return m.Rated
	}
	return m.ClubRated
}
