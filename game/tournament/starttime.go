package tournament

import (
	"errors"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/calendar"
)

// furthestStart is how far ahead a tournament can be set to start.
const furthestStart = 30 * 24 * time.Hour

var (
	errBadStart   = game.Refuse("bad-start")
	errStartRange = game.Refuse("start-range")
	errStartTime  = game.Refuse("start-time")
)

// ReadStart returns the readings of a typed start at which a tournament can begin, the likeliest first. There is at least one.
func ReadStart(typed string, now time.Time, home calendar.Zone) ([]calendar.Start, error) {
	readings, err := calendar.ReadStart(typed, now, home)
	switch {
	case errors.Is(err, calendar.ErrRange):
		return nil, errStartRange.With("Text", typed)
	case err != nil:
		return nil, errBadStart.With("Text", typed)
	}
	readings = slices.DeleteFunc(readings, func(s calendar.Start) bool { return !s.At.After(now) || s.At.Sub(now) > furthestStart })
	if len(readings) == 0 {
		return nil, errStartTime
	}
	return readings, nil
}
