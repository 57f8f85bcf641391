package calendar

import (
	"errors"
	"slices"
	"testing"
	"time"
)

// wednesday is 19:00 in Berlin.
var wednesday = time.Date(2030, 1, 30, 18, 0, 0, 0, time.UTC)

func inUTC(moment time.Time) string { return moment.UTC().Format("01-02 15:04") }

func TestStartsAsPeopleWriteThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"01-30 19:00": {
			"20:00", "8pm", "8:00 PM", "8 p.m.", "20h00", "20 Uhr", "today at 8pm", "1h", "in 60 min", "19:00 (UTC)", "2pm EST",
			"20:00 Europe/Berlin", "14:00 -5", "14:00 UTC-5", "14:00 new york", "11 am los angeles", "wednesday 20:00", "30.1. 20:00",
		},
		"01-30 19:30": {"20h30", "1h30", "in 1 hour and 30 minutes"},
		"01-31 07:00": {"8 am", "8am tomorrow", "13h"},
		"01-31 19:00": {
			"tomorrow 20:00", "Tomorrow, 8 PM", "morgen um 20 Uhr", "demain à 20h", "mañana a las 20:00", "31.1.2030 20:00",
			"31. 1. 2030 ob 20.00", "2030. 01. 31. 20:00", "31/1/2030 20:00", "1/31 8pm", "Jan 31st, 8pm", "20:00 31 January 2030",
			"2030-01-31T14:00:00-05:00", "Thursday 2030-01-31 20:00 Europe/Berlin · in 25 h", "jutro o 20:00",
		},
		"02-01 19:00": {"friday 20:00", "Fri 8pm", "8pm on friday", "next friday 20h", "v petek ob 20:00", "pénteken 20:00"},
		"02-06 17:00": {"wednesday 18:00"},
		"02-06 19:00": {"next wednesday 20:00"},
		"12-31 19:00": {"31.12.2030 20:00"},
		"07-01 18:00": {"1.7.2030 20:00", "2030-07-01 20:00 CET"},
	} {
		for _, typed := range spellings {
			got, err := ReadStart(typed, wednesday, "Europe/Berlin")
			if err != nil || inUTC(got[0].At) != want || got[0].Repeats != nil {
				t.Errorf("%q: %+v, %v, want %s", typed, got, err, want)
			}
		}
	}
}

func TestWhatIsNoStart(t *testing.T) {
	for want, spellings := range map[error][]string{
		ErrRange: {
			"9:00-11:00", "9:00 - 11:00", "9:00–11:00", "20:00-22:00", "20:00 -22:00", "9-11", "8pm-10pm", "8pm to 10pm", "20h-22h",
			"2030-01-31 9:00-11:00", "every friday 9:00-11:00",
		},
		ErrUnreadable: {
			"", "in", "friday", "tomorrow 8", "31.2.2030 20:00", "13pm", "20:00 Atlantis", "every 20:00", "every tomorrow 20:00",
			"monday friday 20:00", "monday 2030-01-31 20:00", "every 31.1. 20:00", "20:00 20:00",
		},
	} {
		for _, typed := range spellings {
			if got, err := ReadStart(typed, wednesday, UTC); !errors.Is(err, want) {
				t.Errorf("%q: %+v, %v, want %v", typed, got, err, want)
			}
		}
	}
}

func TestEachReadingOfAnAmbiguousStartHasItsOwnText(t *testing.T) {
	for typed, want := range map[string][]string{
		"20h": {"01-31 14:00", "01-30 19:00"}, "in 20h": {"01-31 14:00"}, "30h": {"02-01 00:00"},
		"20h30": {"01-30 19:30", "01-31 14:30"}, "2/3/2030 20:00": {"03-02 19:00", "02-03 19:00"}, "2/2 20:00": {"02-02 19:00"},
	} {
		readings, err := ReadStart(typed, wednesday, "Europe/Berlin")
		var got []string
		for _, reading := range readings {
			again, err := ReadStart(reading.Text, wednesday, "Europe/Berlin")
			if got = append(got, inUTC(reading.At)); err != nil || len(again) != 1 || !again[0].At.Equal(reading.At) {
				t.Errorf("%q reads back as %+v, %v", reading.Text, again, err)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: %v, %v", typed, got, err)
		}
	}
}

func TestRepeatingStarts(t *testing.T) {
	const friday = 1 << time.Friday
	for want, spellings := range map[Recurrence][]string{
		{friday, 1200, "Europe/Berlin", false}: {
			"every friday 20:00", "Fridays at 8pm", "8pm every fri", "jeden Freitag um 20 Uhr", "todos los viernes a las 20:00",
			"tous les vendredis à 20h", "vsak petek ob 20.00", "co piątek 20:00", "w każdy piątek o 20:00",
		},
		{friday, 1200, "Asia/Tokyo", true}:                     {"every friday 20:00 Asia/Tokyo"},
		{friday | 1<<time.Monday, 540, "Europe/Berlin", false}: {"every monday and friday 9am"},
		{EveryDay, 1200, "Europe/Berlin", false}:               {"every day 20:00", "daily at 8pm"},
	} {
		for _, typed := range spellings {
			got, err := ReadStart(typed, wednesday, "Europe/Berlin")
			if err != nil || got[0].Repeats == nil || *got[0].Repeats != want || !got[0].At.Equal(want.Next(wednesday)) {
				t.Errorf("%q: %+v, %v", typed, got, err)
			}
		}
	}
}

func FuzzReadStart(f *testing.F) {
	for _, seed := range []string{"every friday 20:00", "2030-01-31T17:00:00Z", "20h", "Jan 31st, 8pm EST", "9:00-11:00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		readings, err := ReadStart(typed, wednesday, "Europe/Berlin")
		if (err == nil) == (len(readings) == 0) {
			t.Errorf("%q: %+v, %v", typed, readings, err)
		}
	})
}
