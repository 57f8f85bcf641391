package calendar

import "time"

// Weekdays is a set with a bit for each time.Weekday. It is a storage format.
type Weekdays uint8

// EveryDay holds all seven.
const EveryDay Weekdays = 1<<7 - 1

// Has reports that a day is in the set.
func (w Weekdays) Has(day time.Weekday) bool { return w&(1<<day) != 0 }

// Recurrence is a time of day on some days of each week. The tags are a storage format.
type Recurrence struct {
	Days Weekdays  `json:"days"`
	At   TimeOfDay `json:"at"`
	Zone Zone      `json:"zone,omitempty"`
	// OwnZone says that the zone was named, rather than taken from the server.
	OwnZone bool `json:"own_zone,omitempty"`
}

// Valid reports that it ever comes.
func (r Recurrence) Valid() bool { return r.Days&EveryDay != 0 && r.At >= 0 && r.At < 24*60 }

// Next returns the first time after a moment. The recurrence must be Valid.
func (r Recurrence) Next(after time.Time) time.Time {
	zone := r.Zone.Location()
	for day := dateOf(after, zone); ; day = day.AddDate(0, 0, 1) {
		if next := r.At.On(day, zone); r.Days.Has(day.Weekday()) && next.After(after) {
			return next
		}
	}
}
