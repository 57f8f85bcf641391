package tournament

import (
	"slices"
	"time"

	"kickabout/game"
)

const (
	// ReminderLead is how long before the start the entrants are called, and the check-in opens.
	ReminderLead = 15 * time.Minute
	// outage is how late the clock must be for the bot to count as having been out of reach.
	outage = 5 * time.Minute
)

var errCheckInNeedsStart = game.Refuse("check-in-needs-start")

// CheckInOpen reports that the entrants are asked to say that they are there.
func (t *Tournament) CheckInOpen() bool { return t.Status == game.Open && t.CheckIn && t.reminded() }

func (t *Tournament) reminded() bool { return !t.StartsAt.IsZero() && t.RemindedOf.Equal(t.StartsAt) }

// Awaited reports that an entrant has yet to check in.
func (t *Tournament) Awaited(user game.UserID) bool {
	return t.CheckInOpen() && t.Plays(user) && !slices.Contains(t.CheckedIn, user)
}

// Starters is how many would play if it started now.
func (t *Tournament) Starters() int {
	if t.CheckInOpen() {
		return len(t.CheckedIn)
	}
	return len(t.Entrants)
}

func (t *Tournament) checkIn(user game.UserID) {
	if t.Awaited(user) {
		t.CheckedIn = append(t.CheckedIn, user)
	}
}

// closeCheckIn takes those who have not come off the list.
func (t *Tournament) closeCheckIn() {
	if t.CheckInOpen() {
		t.Entrants = slices.DeleteFunc(t.Entrants, func(p game.Player) bool { return !slices.Contains(t.CheckedIn, p.User) })
	}
	t.CheckedIn = nil
}

// approachStart is for a sign-up with a start time, when it is due. It reports that the tournament is to start now.
func (t *Tournament) approachStart(now time.Time) (start bool) {
	switch {
	case t.Series != nil && now.Sub(t.StartsAt) > latestStart:
		t.Status, t.Missed = game.CalledOff, true
	case t.CheckIn && now.Sub(t.Due) > outage: // nobody could check in, and those who had may have gone
		t.StartsAt, t.CheckedIn = now.Add(ReminderLead).Truncate(time.Minute), nil
		t.RemindedOf = t.StartsAt
	case now.Before(t.StartsAt):
		t.RemindedOf = t.StartsAt
	case t.CheckStart() == nil:
		return true
	default:
		t.Status, t.Expired = game.CalledOff, true
	}
	return false
}
