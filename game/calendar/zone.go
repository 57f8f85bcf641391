// Package calendar reads times as people write them, and finds them in a time zone and across summer time.
package calendar

import (
	_ "embed"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// ErrUnreadable is for a text that is no zone, time or day.
var ErrUnreadable = errors.New("it cannot be read")

// Zone is a time zone by its name, such as Europe/Berlin or UTC+05:30. The zero value is UTC. It is a storage format.
type Zone string

// UTC is the zone of a server that has set none.
const UTC Zone = ""

// The time package cannot list its zones.
//
//go:generate sh -c "unzip -Z1 $GOROOT/lib/time/zoneinfo.zip | grep / | grep -v ^Etc/ | LC_ALL=C sort > zones.txt"
//go:embed zones.txt
var zoneList string

// abbreviations name a region, since people write CET and EST all year. Those that several regions share, such as IST, are left out.
var abbreviations = map[Zone][]string{
	UTC:                   {"utc", "gmt", "z", "etc/utc"},
	"Europe/London":       {"bst", "uk"},
	"Europe/Lisbon":       {"wet", "west"},
	"Europe/Berlin":       {"cet", "cest", "mez", "mesz"},
	"Europe/Athens":       {"eet", "eest"},
	"Europe/Moscow":       {"msk"},
	"America/New_York":    {"et", "est", "edt"},
	"America/Chicago":     {"ct", "cdt"},
	"America/Denver":      {"mt", "mdt"},
	"America/Los_Angeles": {"pt", "pst", "pdt"},
	"Asia/Tokyo":          {"jst"},
	"Australia/Sydney":    {"aest", "aedt"},
}

// usualZones are offered before anything is typed.
var usualZones = []Zone{
	UTC, "Europe/London", "Europe/Berlin", "Europe/Paris", "Europe/Madrid", "Europe/Rome", "Europe/Warsaw", "Europe/Budapest",
	"Europe/Ljubljana", "Europe/Zagreb", "Europe/Athens", "Europe/Istanbul", "America/New_York", "America/Chicago", "America/Denver",
	"America/Los_Angeles", "America/Mexico_City", "America/Sao_Paulo", "America/Buenos_Aires", "Africa/Lagos", "Asia/Kolkata",
	"Asia/Singapore", "Asia/Tokyo", "Australia/Sydney",
}

var namedZones = sync.OnceValue(func() (zones []Zone) {
	for name := range strings.FieldsSeq(zoneList) {
		zones = append(zones, Zone(name))
	}
	return zones
})

// spellings finds a zone by its folded name, city or abbreviation.
var spellings = sync.OnceValue(func() map[string]Zone {
	all := map[string]Zone{}
	for _, zone := range namedZones() {
		name := fold(string(zone))
		all[name], all[name[strings.LastIndex(name, "/")+1:]] = zone, zone
	}
	for zone, short := range abbreviations {
		for _, spelling := range short {
			all[spelling] = zone
		}
	}
	return all
})

// fold drops what differs between spellings of one word: case, accents, and the kind and number of spaces.
func fold(typed string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r):
			return -1
		case r == '_':
			return ' '
		case r == '−':
			return '-'
		case r == '’':
			return '\''
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(typed))
	return strings.Join(strings.Fields(plain), " ")
}

var offsetPattern = regexp.MustCompile(`^(?:utc|gmt|z)? ?([-+]) ?(\d\d?)(?::?([0-5]\d))?$`)

// The offsets that exist, in minutes.
const westernmost, easternmost = -12 * 60, 14 * 60

// readOffset returns the minutes of a folded text such as "utc+5:30".
func readOffset(text string) (minutes int, ok bool) {
	parts := offsetPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, false
	}
	if minutes = 60*number(parts[2]) + number(parts[3]); parts[1] == "-" {
		minutes = -minutes
	}
	return minutes, minutes >= westernmost && minutes <= easternmost
}

func fixedZone(minutes int) Zone {
	switch {
	case minutes < 0:
		return Zone(fmt.Sprintf("UTC-%02d:%02d", -minutes/60, -minutes%60))
	case minutes > 0:
		return Zone(fmt.Sprintf("UTC+%02d:%02d", minutes/60, minutes%60))
	}
	return UTC
}

// ParseZone reads "Europe/Berlin", "new york", "CET" or "UTC+2".
func ParseZone(typed string) (Zone, error) {
	text := fold(typed)
	if zone, known := spellings()[strings.ReplaceAll(text, " / ", "/")]; known {
		return zone, nil
	}
	if minutes, ok := readOffset(text); ok {
		return fixedZone(minutes), nil
	}
	return UTC, ErrUnreadable
}

// FindZones returns the zones that someone may be typing, the likeliest first.
func FindZones(typed string, limit int) (found []Zone) {
	if zone, err := ParseZone(typed); err == nil {
		found = append(found, zone)
	}
	text := fold(typed)
	for _, zone := range slices.Concat(usualZones, namedZones()) {
		if len(found) < limit && strings.Contains(fold(zone.String()), text) && !slices.Contains(found, zone) {
			found = append(found, zone)
		}
	}
	return found
}

func (z Zone) String() string {
	if z == UTC {
		return "UTC"
	}
	return string(z)
}

// locations holds at most one entry for each named zone.
var locations sync.Map

// Location returns the zone's rules. A name that this release does not know counts as UTC.
func (z Zone) Location() *time.Location {
	if known, ok := locations.Load(z); ok {
		return known.(*time.Location)
	}
	if minutes, ok := readOffset(strings.ToLower(string(z))); ok {
		return time.FixedZone(string(z), 60*minutes)
	}
	location, err := time.LoadLocation(string(z))
	if err != nil {
		return time.UTC
	}
	locations.Store(z, location)
	return location
}

// number reads digits that a pattern has matched, or none as 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
