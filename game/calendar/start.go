package calendar

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strings"
	"time"
)

// ErrRange is for a text such as 9:00-11:00, whose end would pass for an offset from UTC.
var ErrRange = errors.New("it is a range of times")

// Start is one reading of when something is to begin.
type Start struct {
	At time.Time
	// Zone is the one that it was read in.
	Zone Zone
	// Repeats is set if At is the first of many.
	Repeats *Recurrence
	// Text has only this reading.
	Text string
}

var (
	chatTimestamp = regexp.MustCompile(`^<t:(\d{1,11})(:[a-z])?>$`)
	waitPart      = regexp.MustCompile(`(\d{1,5}) ?(days?|d|hours?|hrs?|h|minutes?|mins?|m) ?(?:and )?`)
	// hoursOrTime fits what is a wait to some and a time of day to others.
	hoursOrTime = regexp.MustCompile(`^(\d\d?) ?h ?([0-5]\d)?$`)
	timeAndRest = regexp.MustCompile(`^` + timePattern + `(.*)$`)
	rangeEnd    = regexp.MustCompile(`^(?:[-–—]|to|until|till|bis) ?\d`)

	waitUnits   = map[byte]time.Duration{'d': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute}
	punctuation = strings.NewReplacer(",", " ", "(", " ", ")", " ")
)

// ReadStart returns the readings of a text, the likeliest first. A time without a zone of its own is in the home zone.
// What follows a middle dot is a remark.
func ReadStart(typed string, now time.Time, home Zone) ([]Start, error) {
	meant, _, _ := strings.Cut(typed, "·")
	text := fold(punctuation.Replace(meant))
	if parts := chatTimestamp.FindStringSubmatch(text); parts != nil {
		return []Start{{At: time.Unix(int64(number(parts[1])), 0).UTC(), Zone: home, Text: text}}, nil
	}
	wait, surely := strings.CutPrefix(text, "in ")
	if parts := hoursOrTime.FindStringSubmatch(wait); parts != nil {
		return readHours(parts[1], parts[2], surely, now, home), nil
	}
	if wait != "" && waitPart.ReplaceAllString(wait, "") == "" {
		for _, part := range waitPart.FindAllStringSubmatch(wait, -1) {
			now = now.Add(time.Duration(number(part[1])) * waitUnits[part[2][0]])
		}
		return []Start{{At: now, Zone: home, Text: text}}, nil
	}
	return readMoments(text, now, home)
}

// earliestHour is the first at which 6h30 is more likely a time of day than a wait.
const earliestHour = 6

// readHours takes 20h and 1h30 for waits first, and 20h30 for a time of day.
func readHours(hours, minutes string, onlyWait bool, now time.Time, home Zone) []Start {
	h, m := number(hours), number(minutes)
	length := time.Duration(h)*time.Hour + time.Duration(m)*time.Minute
	wait := Start{At: now.Add(length), Zone: home, Text: fmt.Sprintf("in %dh %dm", h, m)}
	if onlyWait || h > 23 {
		return []Start{wait}
	}
	at := TimeOfDay(60*h + m)
	moment := Start{At: at.Next(now, home.Location()), Zone: home, Text: at.String()}
	if minutes != "" && h >= earliestHour {
		return []Start{moment, wait}
	}
	return []Start{wait, moment}
}

func readMoments(text string, now time.Time, home Zone) (readings []Start, err error) {
	for _, form := range dateForms {
		on, rest, found := cutDate(form, text)
		if !found {
			continue
		}
		var start Start
		start, err = readMoment(rest, &on, now, home)
		if err == nil && !slices.ContainsFunc(readings, func(other Start) bool { return other.At.Equal(start.At) }) {
			start.Text = start.At.In(start.Zone.Location()).Format("2006-01-02 15:04 ") + start.Zone.String()
			readings = append(readings, start)
		}
	}
	if readings != nil {
		return readings, nil
	}
	if err != nil {
		return nil, err
	}
	start, err := readMoment(text, nil, now, home)
	if err != nil {
		return nil, err
	}
	start.Text = text
	return []Start{start}, nil
}

// readMoment reads a text whose date, if it had one, has been taken out.
func readMoment(text string, on *date, now time.Time, home Zone) (Start, error) {
	said, rest := cutDays(text)
	when, err := readTimeAndZone(rest, home, on != nil && on.iso)
	if err != nil {
		return Start{}, err
	}
	zone := when.Zone.Location()
	start, today := Start{Zone: when.Zone}, dateOf(now, zone)
	day, exists := today.AddDate(0, 0, said.ahead), true
	if on != nil {
		day, exists = on.resolve(today)
	}
	switch dated := on != nil || said.relative; {
	case dated && (!exists || said.every || on != nil && said.relative || said.weekdays&^(1<<day.Weekday()) != 0):
		return Start{}, ErrUnreadable
	case dated:
		start.At = when.At.On(day, zone)
	case said.every && said.weekdays != 0:
		when.Days = said.weekdays
		start.At, start.Repeats = when.Next(now), &when
	case said.every || bits.OnesCount8(uint8(said.weekdays)) > 1:
		return Start{}, ErrUnreadable
	case said.weekdays == 0:
		start.At = when.At.Next(now, zone)
	default:
		if when.Days = said.weekdays; said.notToday {
			now = TimeOfDay(24*60-1).On(today, zone)
		}
		start.At = when.Next(now)
	}
	return start, nil
}

// readTimeAndZone leaves the days to its caller. A bare number is no time, since it may be minutes or a day.
func readTimeAndZone(text string, home Zone, iso bool) (when Recurrence, err error) {
	parts := timeAndRest.FindStringSubmatch(text)
	if parts == nil {
		return when, ErrUnreadable
	}
	tail := strings.TrimSpace(parts[5])
	head := strings.TrimSuffix(text, tail)
	when.Zone, when.OwnZone = home, tail != ""
	if when.OwnZone {
		when.Zone, err = ParseZone(tail)
	}
	setApart := strings.HasSuffix(head, " ") && !strings.HasPrefix(tail, "- ") // as in 20:00 -5
	switch {
	case rangeEnd.MatchString(tail) && (err != nil || !setApart && !iso):
		return when, ErrRange
	case err != nil || strings.TrimSpace(head) == parts[1]:
		return when, ErrUnreadable
	}
	when.At, err = timeOfDay(parts[1:])
	return when, err
}
