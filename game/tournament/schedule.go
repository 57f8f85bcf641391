package tournament

import (
	"time"

	"kickabout/game"
)

// How long a tournament may stand idle: with too few to start, with enough but no start time, and paused.
const (
	emptyLife     = 24 * time.Hour
	unstartedLife = 7 * 24 * time.Hour
	longestPause  = 30 * 24 * time.Hour
)

// Schedule sets when the tournament next needs the clock's attention.
func (t *Tournament) Schedule() {
	switch open := t.Status == game.Open; {
	case open && t.reminded():
		t.Due = t.StartsAt
	case open && !t.StartsAt.IsZero():
		t.Due = t.StartsAt.Add(-ReminderLead)
	case open && t.CheckStart() != nil:
		t.Due = t.Created.Add(emptyLife)
	case open:
		t.Due = t.Created.Add(unstartedLife)
	case t.Status == game.Running && !t.Paused.IsZero():
		t.Due = t.Paused.Add(longestPause)
	case t.Status == game.Running && t.Format == League && t.Round < t.LastRound:
		t.Due = t.NextRound
	case t.Status == game.Running && !t.LookAgain.IsZero():
		t.Due = t.LookAgain
	case t.Status == game.Running && t.Format == Arena:
		t.Due = t.EndsAt
	default:
		t.Due = time.Time{}
	}
}

// KeepTime calls the entrants, and calls off a tournament that has stood idle too long. It reports one whose start time has come.
func (t *Tournament) KeepTime(now time.Time) (start bool) {
	switch {
	case t.Due.IsZero() || now.Before(t.Due):
	case t.Status == game.Open && !t.StartsAt.IsZero():
		return t.approachStart(now)
	case t.Status == game.Open || !t.Paused.IsZero():
		t.Status, t.Expired = game.CalledOff, true
	}
	return false
}
