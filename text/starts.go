package text

import (
	"strconv"
	"strings"
	"time"

	"kickabout/game/calendar"
)

// Start says how a typed start was understood. Discord sends this text if the user edits it, so a single start reads back.
func (l Language) Start(s calendar.Start, wait time.Duration) string {
	local := s.At.In(s.Zone.Location())
	if s.Repeats != nil {
		return l.Recurrence(*s.Repeats) + " · " + l.T("event.first-on", "When", local.Format(time.DateOnly))
	}
	moment := l.weekday(local.Weekday()) + local.Format(" 2006-01-02 15:04 ") + s.Zone.String()
	return moment + " · " + l.T("event.in", "Time", roughly(wait))
}

// roughly writes a wait in its two largest units.
func roughly(wait time.Duration) string {
	var parts []string
	amounts := [3]int{int(wait.Hours()) / 24, int(wait.Hours()) % 24, int(wait.Minutes()) % 60}
	for i, unit := range []string{" d", " h", " min"} {
		if amounts[i] > 0 && (i < 2 || amounts[0] == 0) {
			parts = append(parts, strconv.Itoa(amounts[i])+unit)
		}
	}
	if parts == nil {
		return "1 min"
	}
	return strings.Join(parts, " ")
}

func (l Language) weekday(day time.Weekday) string {
	return l.T("weekday." + strings.ToLower(day.String()))
}

// Recurrence says when something repeats.
func (l Language) Recurrence(r calendar.Recurrence) string {
	at := r.At.String() + " (" + strings.ReplaceAll(r.Zone.String(), "_", " ") + ")"
	if r.Days == calendar.EveryDay {
		return l.T("event.daily", "Time", at)
	}
	var days []string
	for i := range 7 {
		if day := (time.Monday + time.Weekday(i)) % 7; r.Days.Has(day) {
			days = append(days, l.weekday(day))
		}
	}
	return l.T("event.weekly", "Days", strings.Join(days, ", "), "Time", at)
}
