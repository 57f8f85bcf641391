package rating

import (
	"math"
	"slices"
	"time"

	"kickabout/game"
)

// EntriesKept is how many of a person's latest matches on a ladder can be rated again.
const EntriesKept = 50

// Account is a person's standing on a ladder, with the latest matches that led to it.
type Account struct {
	Standing
	// Entries is oldest first. Matches that an earlier release rated have none.
	Entries []Entry
}

// Entry is a rated match from one person's side.
type Entry struct {
	Serial int // rises within an account
	Match  game.ID
	Ended  time.Time
	// Opponents gives the order of Scores, and of the run's lists.
	Opponents []game.UserID
	Inputs
}

// Inputs is all that it takes to rate a match again. The tags are a storage format.
type Inputs struct {
	Scores []float64 `json:"scores"`
	// Run and Form are as they were before the match.
	Run  Run  `json:"run"`
	Form Form `json:"form"`
}

// score is the result against the best opponent, which records and streaks go by.
func (e Entry) score() float64 { return slices.Min(e.Scores) }

// Index returns where a match is among the entries, or -1.
func (a *Account) Index(match game.ID) int {
	return slices.IndexFunc(a.Entries, func(e Entry) bool { return e.Match == match })
}

// enter rates a match and appends it. It leaves the record alone.
func (a *Account) enter(e Entry) game.Change {
	e.Form = a.Form
	a.Entries = append(a.Entries, e)
	if a.Provisional() {
		a.OpponentsNeeded = max(OpponentsToEstablish-a.differentOpponents(), 0)
	}
	a.Rating = e.Run.next(a.Rating, e.Scores)
	a.Streak = extended(a.Streak, e.score())
	old := e.Form.Rating
	return game.Change{From: old.Value, To: a.Rating.Value, Certainty: a.Rating.certainty() - old.certainty()}
}

func (a *Account) differentOpponents() int {
	met := map[game.UserID]bool{}
	for _, e := range a.Entries {
		for _, opponent := range e.Opponents {
			met[opponent] = true
		}
	}
	return len(met)
}

// reenter rates some entries again, from the account's form. It returns what each of their matches changes now.
func (a *Account) reenter(entries []Entry) map[game.ID]game.Change {
	changes, starts := map[game.ID]game.Change{}, map[game.ID]Rating{}
	for _, e := range entries {
		if e.Run.Matches == 0 {
			starts[e.Run.ID] = a.Rating
		}
		if start, moved := starts[e.Run.ID]; moved {
			e.Run.Start = start
		}
		changes[e.Match] = a.enter(e)
	}
	return changes
}

// Void removes the entry at an index and rates the later ones again, against the ratings that their opponents had then.
// It returns what each of those matches changes now.
func (a *Account) Void(index int) map[game.ID]game.Change {
	voided, later := a.Entries[index], slices.Clone(a.Entries[index+1:])
	for i, e := range later {
		if e.Run.ID == voided.Run.ID {
			later[i].Run = e.Run.with(voided.Scores, -1)
		}
	}
	a.Count(voided.score(), -1)
	a.Form, a.Entries = voided.Form, slices.Clone(a.Entries[:index])
	return a.reenter(later)
}

// OldMatch is a match from before an account's entries.
type OldMatch struct {
	Score  float64
	Change game.Change
	// Others holds the scores of the other such matches, latest first, as far as they are known. Later of them came after it.
	Others []float64
	Later  int
}

// Refund is Void for a match that has no entry. It takes the match's change off the form that the entries began from.
func (a *Account) Refund(old OldMatch) map[game.ID]game.Change {
	entries := a.Entries
	if len(entries) > 0 {
		a.Form, a.Entries = entries[0].Form, nil
	}
	a.Count(old.Score, -1)
	a.Rating.Value -= old.Change.To - old.Change.From
	a.Rating.Deviation = 1 / math.Sqrt(max(a.Rating.certainty()-old.Change.Certainty, Unrated.certainty()))
	a.Streak = old.streakWithout(a.Streak)
	if a.Games() <= len(entries) {
		a.Form = Form{Rating: Unrated}
	}
	return a.reenter(entries)
}

// streakWithout counts the streak anew. The stored one stands if it is longer, since its matches may have been removed.
func (old OldMatch) streakWithout(stored int) int {
	counted := 0
	for _, score := range slices.Backward(old.Others) {
		counted = extended(counted, score)
	}
	if sign := direction(old.Score); sign*stored > old.Later {
		stored -= sign
	}
	if stored*counted >= 0 && stored*stored > counted*counted {
		return stored
	}
	return counted
}

// direction is 1 for a win, -1 for a loss and 0 for a draw.
func direction(score float64) int { return int(2*score) - 1 }

// extended returns a streak after one more result.
func extended(streak int, score float64) int {
	if direction(score)*streak <= 0 {
		return direction(score)
	}
	return streak + direction(score)
}
