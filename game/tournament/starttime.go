package tournament

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"kickabout/game"
)

var (
	errBadStart = game.Refuse("bad-start")

	chatTimestamp = regexp.MustCompile(`^<t:(\d{1,11})(:[a-z])?>$`)
	waitPart      = regexp.MustCompile(`(\d{1,5}) ?(days?|d|hours?|hrs?|h|minutes?|mins?|m),? ?`)
	// A time of day, with a date before it and an offset from UTC after it if need be.
	moment = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?)?,? ?t?` +
		`(\d\d?)[:.](\d\d)(?::00)? ?(?:utc|gmt|z)? ?(?:([-+])(\d\d?):?(\d\d)?)?$`)

	waitUnits = map[byte]time.Duration{'d': 24 * time.Hour, 'h': time.Hour, 'm': time.Minute}
)

// ParseStart reads "1h 30m", "20:00", "2030-01-31 20:00 +1" or one of the chat's timestamps. An empty text is no time.
func ParseStart(typed string, now time.Time) (time.Time, error) {
	text := strings.Join(strings.Fields(strings.ToLower(typed)), " ")
	wait := strings.TrimPrefix(text, "in ")
	switch {
	case text == "":
		return time.Time{}, nil
	case chatTimestamp.MatchString(text):
		return time.Unix(int64(number(chatTimestamp.FindStringSubmatch(text)[1])), 0), nil
	case waitPart.ReplaceAllString(wait, "") == "":
		for _, part := range waitPart.FindAllStringSubmatch(wait, -1) {
			now = now.Add(time.Duration(number(part[1])) * waitUnits[part[2][0]])
		}
		return now, nil
	}
	if start, ok := parseMoment(moment.FindStringSubmatch(text), now); ok {
		return start, nil
	}
	return time.Time{}, errBadStart.With("Text", typed)
}

// parseMoment takes a time without a date for the next such time.
func parseMoment(parts []string, now time.Time) (time.Time, bool) {
	if parts == nil {
		return time.Time{}, false
	}
	hour, minute, offset := number(parts[2]), number(parts[3]), 3600*number(parts[5])+60*number(parts[6])
	valid := hour < 24 && minute < 60 && offset <= 14*3600
	if parts[4] == "-" {
		offset = -offset
	}
	zone := time.FixedZone("", offset)
	day := now.In(zone)
	if parts[1] != "" {
		var err error
		day, err = time.Parse("2006-1-2", strings.NewReplacer("/", "-", ".", "-").Replace(parts[1]))
		valid = valid && err == nil
	}
	start := time.Date(day.Year(), day.Month(), day.Day(), hour, minute, 0, 0, zone)
	if parts[1] == "" && !start.After(now) {
		start = start.AddDate(0, 0, 1)
	}
	return start.UTC(), valid
}

// number reads digits that a pattern has matched, or none as 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
