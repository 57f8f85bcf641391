package calendar

import (
	"fmt"
	"regexp"
	"time"
)

// TimeOfDay is what a wall clock shows, in minutes after midnight. It is a storage format.
type TimeOfDay int

// timePattern has four groups: the hour, the minutes after a colon or a dot, those after an h, and the a or p of am and pm.
const timePattern = `(\d\d?)(?:[:.](\d\d)(?::00)?(?: ?(?:h|uhr)\b)?| ?(?:h|uhr) ?(\d\d)?)? ?(?:([ap])\.? ?m\b\.?)?`

var wholeTime = regexp.MustCompile(`^` + timePattern + `$`)

// ParseTimeOfDay reads "20:00", "20.00", "8pm", "8:00 PM", "20h30", "20h" or "20".
func ParseTimeOfDay(typed string) (TimeOfDay, error) {
	if parts := wholeTime.FindStringSubmatch(fold(typed)); parts != nil {
		return timeOfDay(parts[1:])
	}
	return 0, ErrUnreadable
}

// timeOfDay takes the groups of timePattern.
func timeOfDay(groups []string) (TimeOfDay, error) {
	hour, minute, half := number(groups[0]), number(groups[1]+groups[2]), groups[3]
	if hour > 23 || minute > 59 || half != "" && (hour < 1 || hour > 12) {
		return 0, ErrUnreadable
	}
	switch half {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	return TimeOfDay(60*hour + minute), nil
}

func (t TimeOfDay) String() string { return fmt.Sprintf("%02d:%02d", t/60, t%60) }

// On returns the time on the date that day shows. As in RFC 5545, one that comes twice
// at the end of summer time is the first, and one that its beginning skips is moved on by the gap.
func (t TimeOfDay) On(day time.Time, zone *time.Location) time.Time {
	shown := time.Date(day.Year(), day.Month(), day.Day(), 0, int(t), 0, 0, time.UTC)
	offsetAt := func(moment time.Time) time.Duration {
		_, seconds := moment.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(shown.AddDate(0, 0, -1)), offsetAt(shown.AddDate(0, 0, 1))
	if offsetAt(shown.Add(-before)) != before && offsetAt(shown.Add(-after)) == after {
		return shown.Add(-after)
	}
	return shown.Add(-before)
}

// Next returns the first such time after a moment.
func (t TimeOfDay) Next(after time.Time, zone *time.Location) time.Time {
	for day := dateOf(after, zone); ; day = day.AddDate(0, 0, 1) {
		if next := t.On(day, zone); next.After(after) {
			return next
		}
	}
}

// dateOf returns a moment's date in a zone, as midnight UTC, to which days can be added without regard to summer time.
func dateOf(moment time.Time, zone *time.Location) time.Time {
	year, month, day := moment.In(zone).Date()
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC)
}
