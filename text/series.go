package text

import (
	"kickabout/game"
	"kickabout/game/tournament"
)

// eventCustoms says what a newcomer to a tournament cannot guess: its check-in, an arena's points, and whether it comes again.
func (l Language) eventCustoms(t *tournament.Tournament) (notes []string) {
	if t.Status == game.Open && t.CheckIn && !t.CheckInOpen() {
		notes = append(notes, l.T("event.check-in-later", "Time", l.Duration(tournament.ReminderLead)))
	}
	if t.Format == tournament.Arena && !t.Status.Over() {
		notes = append(notes, l.T("event.arena-points"))
	}
	switch {
	case t.Series != nil:
		notes = append(notes, "🔁 "+l.Recurrence(t.Series.Recurrence))
	case t.LastOfSeries:
		notes = append(notes, l.T("event.last-of-series"))
	}
	return notes
}

// Entering names the button that enters a tournament now.
func Entering(t *tournament.Tournament) string {
	switch {
	case t.CheckInOpen():
		return "check-in"
	case t.Format == tournament.Arena && t.Status == game.Running:
		return "join-arena"
	}
	return "sign-up"
}

// EndingSeries asks whether an organiser means to end a series. Its name passes through quote.
func (l Language) EndingSeries(t *tournament.Tournament, quote func(string) string) string {
	return l.T("event.end-series", "Event", quote(l.Event(t)))
}
