package tournament

import (
	"time"

	"kickabout/game"
	"kickabout/game/calendar"
)

const (
	// latestStart is how long after its time an event of a series still starts, if the bot was down.
	latestStart = time.Hour
	// MostUnplayed is how many events in a row may pass without a move before their series ends.
	MostUnplayed = 8
	// shortestGap keeps a change of the server's time zone from bringing one day's event twice.
	shortestGap = 12 * time.Hour
)

var errNoSeries = &game.Refusal{Code: "no-series", Class: game.Conflict}

// Series has a tournament repeat. Only its one unfinished event holds it, and hands it on as it ends.
// So each event is made once, and a series takes one place among a server's unfinished tournaments. The tags are a storage format.
type Series struct {
	calendar.Recurrence
	// Rounds is what the host asked of a Swiss, or 0 for what suits each event's field.
	Rounds int `json:"rounds,omitempty"`
	// Unplayed counts the events in a row before this one in which nobody played.
	Unplayed int `json:"unplayed,omitempty"`
}

// EndSeries makes this event the last.
func (t *Tournament) EndSeries() error {
	if t.Series == nil {
		return errNoSeries
	}
	t.Series, t.LastOfSeries = nil, true
	return nil
}

// Skip calls this event off, and lets its series go on.
func (t *Tournament) Skip() error {
	switch {
	case t.Status.Over():
		return game.ErrOver
	case t.Series == nil:
		return errNoSeries
	}
	t.Status = game.CalledOff
	return nil
}

// Sequel hands the series of an event that is over on to a new one, and returns that. It returns nil if the series ends here.
func (t *Tournament) Sequel(club game.Club, now time.Time) *Tournament {
	series := *t.Series
	if t.Contested() {
		series.Unplayed = 0
	} else if t.Expired || t.Status == game.Finished {
		series.Unplayed++
	}
	t.Series, t.LastOfSeries = nil, series.Unplayed >= MostUnplayed || club.AdminTournaments && !t.ByAdmin
	if t.LastOfSeries {
		return nil
	}
	if !series.OwnZone {
		series.Zone = club.Zone
	}
	next := &Tournament{
		Kind: t.Kind, Place: t.Place, Host: t.Host, ByAdmin: t.ByAdmin, Language: t.Language, Name: t.Name,
		Format: t.Format, BestOf: t.BestOf, LastRound: series.Rounds, Length: t.Length, TurnTime: t.TurnTime, Clock: t.Clock,
		CheckIn: t.CheckIn, Series: &series, StartsAt: series.Next(later(now.Add(ReminderLead), t.StartsAt.Add(shortestGap))),
	}
	next.open("after "+string(t.ID), now)
	return next
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
