package tournament

import (
	"testing"
	"time"

	"kickabout/game"
	"kickabout/game/calendar"
)

func TestStartTimesAsPeopleTypeThem(t *testing.T) {
	now := time.Date(2030, 1, 30, 18, 0, 0, 0, time.UTC)
	for want, spellings := range map[string][]string{
		"01-30 19:30": {"1h 30m", "90m", "in 1 hour, 30 minutes", " 1H30M\r\n", "19:30", "19.30 UTC", "20:30 +1", "<t:1896031800:R>"},
		"01-31 17:00": {"17:00", "23h", "2030-01-31 17:00", "2030/1/31, 12:00 -05:00", "2030-01-31T17:00:00Z"},
		"":            {"soon", "25:00", "2030-02-30 10:00", "3", "1h banana", "20:00 +15", "9:00-11:00", "31d", "today 17:00"},
		"02-03 20:00": {"2/3 20:00", "3/2 20:00"},
	} {
		for _, typed := range spellings {
			got, err := ReadStart(typed, now, calendar.UTC)
			if (err != nil) != (want == "") || err == nil && got[0].At.UTC().Format("01-02 15:04") != want {
				t.Errorf("%q: %v, %v", typed, got, err)
			}
		}
	}
}

func TestClocksAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"3+2": "3+2", " 10 + 5\n": "10+5", "5|0": "5+0", "3": "", "0+1": "", "181+0": "", "3+181": "", "3+-2": "", "blitz": "",
	} {
		if got, err := game.ParseClock(typed); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: %v, %v", typed, got, err)
		}
	}
}
