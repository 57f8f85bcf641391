package calendar

import (
	"slices"
	"testing"
	"time"
)

func TestZonesAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"Europe/Berlin":     {"Europe/Berlin", " europe / BERLIN\n", "berlin", "CET", "mesz"},
		"America/New_York":  {"America/New_York", "new york", "EST"},
		"America/Sao_Paulo": {"São Paulo"},
		"UTC+05:30":         {"UTC+5:30", "+0530", "gmt +05:30", "UTC+05:30"},
		"UTC-03:00":         {"-3", "UTC−3"},
		"UTC":               {"utc", "GMT", "+0"},
		"":                  {"", "Local", "Europe", "../etc/passwd", "+15", "-13", "+1:75", "IST"},
	} {
		for _, typed := range spellings {
			if got, err := ParseZone(typed); (err != nil) != (want == "") || err == nil && got.String() != want {
				t.Errorf("%q: %v, %v", typed, got, err)
			}
		}
	}
}

func TestEveryZoneOnOfferHasItsRulesAndReadsBack(t *testing.T) {
	for _, zone := range slices.Concat(namedZones(), usualZones, []Zone{"UTC-09:30"}) {
		if read, err := ParseZone(zone.String()); err != nil || read != zone || zone.Location().String() != zone.String() {
			t.Errorf("%s reads as %s (%v), and has the rules of %s", zone, read, err, zone.Location())
		}
	}
	if found := FindZones("ljub", 25); !slices.Equal(found, []Zone{"Europe/Ljubljana"}) {
		t.Errorf("found %v", found)
	}
	if found := FindZones("", 25); len(found) != 25 || found[0] != UTC {
		t.Errorf("found %v", found)
	}
}

func TestTimesOfDayAsPeopleTypeThem(t *testing.T) {
	for want, spellings := range map[string][]string{
		"20:00": {"20:00", "20.00", "8pm", "8:00 PM", "8 p.m.", "20h", "20", "20 Uhr", "20:00h", "8:00\u202fPM"},
		"20:30": {"20h30", "20 h 30", "8.30pm"},
		"00:00": {"12am", "0:00"},
		"12:00": {"12pm"},
		"":      {"", "24:00", "20:60", "13pm", "0am", "8:0", "9:00-11:00"},
	} {
		for _, typed := range spellings {
			if got, err := ParseTimeOfDay(typed); (err != nil) != (want == "") || err == nil && got.String() != want {
				t.Errorf("%q: %v, %v", typed, got, err)
			}
		}
	}
}

func TestATimeOfDayComesOnceADayAcrossSummerTime(t *testing.T) {
	for _, scene := range []struct {
		zone Zone
		at   TimeOfDay
		want []string // each is the next after the one before
	}{
		{"Europe/Berlin", 150, []string{"2030-03-30 01:30", "2030-03-31 01:30", "2030-04-01 00:30"}},
		{"Europe/Berlin", 150, []string{"2030-10-26 00:30", "2030-10-27 00:30", "2030-10-28 01:30"}},
		{"Europe/Berlin", 1200, []string{"2030-03-30 19:00", "2030-03-31 18:00", "2030-04-01 18:00"}},
		{"America/New_York", 150, []string{"2030-03-09 07:30", "2030-03-10 07:30", "2030-03-11 06:30"}},
		{"America/New_York", 90, []string{"2030-11-02 05:30", "2030-11-03 05:30", "2030-11-04 06:30"}},
		{"Pacific/Auckland", 1200, []string{"2030-04-06 07:00", "2030-04-07 08:00", "2030-04-08 08:00"}},
	} {
		moment, _ := time.Parse("2006-01-02 15:04", scene.want[0])
		for _, want := range scene.want[1:] {
			if moment = scene.at.Next(moment, scene.zone.Location()); moment.Format("2006-01-02 15:04") != want {
				t.Errorf("%s in %s: got %v, want %s", scene.at, scene.zone, moment, want)
			}
		}
	}
}
