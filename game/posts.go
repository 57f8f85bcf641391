package game

import (
	"time"

	"kickabout/game/calendar"
)

// PanelRoom is where a server has its public panel. Without a Room it has none. The tags are a storage format.
type PanelRoom struct {
	Room     Room   `json:"room"`
	Language string `json:"language"`
	// Edition counts how often an admin has asked for the panel. Each time gives one new message.
	Edition int `json:"edition"`
}

// DailyRoom is where the day's puzzle is posted. Without a Room it is not. The tags are a storage format.
type DailyRoom struct {
	Room     Room   `json:"room"`
	Language string `json:"language"`
	// AfterUsual is the hour as its distance from usualHour, so that the zero value holds the default.
	AfterUsual int `json:"after_usual,omitempty"`
}

const usualHour = 9

// Hour returns the hour of the post, in the server's time zone.
func (d DailyRoom) Hour() int { return usualHour + d.AfterUsual }

// SetHour takes an hour from 0 to 23.
func (d *DailyRoom) SetHour(hour int) { d.AfterUsual = min(max(hour, 0), 23) - usualHour }

// Day is a date, as the number of days since 1970. It picks the daily puzzle.
type Day int

const secondsADay = 24 * 60 * 60

// DayOf returns the date of a moment in a zone.
func DayOf(moment time.Time, zone calendar.Zone) Day {
	year, month, day := moment.In(zone.Location()).Date()
	return Day(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsADay)
}

// Time returns the day's midnight in UTC.
func (d Day) Time() time.Time { return time.Unix(int64(d)*secondsADay, 0).UTC() }

// PuzzleDay returns the day whose puzzle a server has now, given the latest that it has been posted.
// A server with a daily post goes by that post's hour, and any other by UTC.
func (c Club) PuzzleDay(now time.Time, posted Day) Day {
	if c.Daily.Room == "" {
		return DayOf(now, calendar.UTC)
	}
	day := DayOf(now, c.Zone)
	if posted != 0 && now.Before(c.PuzzleBegins(day)) { // the very first post does not wait for its hour
		day--
	}
	return max(day, posted)
}

// PuzzleBegins returns when a day's puzzle takes over in a server.
func (c Club) PuzzleBegins(day Day) time.Time {
	if c.Daily.Room == "" {
		return day.Time()
	}
	return calendar.TimeOfDay(60*c.Daily.Hour()).On(day.Time(), c.Zone.Location())
}
