package cups

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/game/calendar"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// weeklyStart is in the server's time zone.
const weeklyStart = "every friday 20:00"

// CreateWeekly opens an hour's arena every Friday at 20:00 in the admin's room.
// If an admin has set up a series in the community already, it returns that one's next event instead.
func (t Cups) CreateWeekly(ctx context.Context, who access.Asker, kind game.Kind, language string) (*access.Cup, error) {
	if !who.Admin {
		return nil, access.ErrAdminsOnly
	}
	w := Wish{Kind: kind, Format: tournament.Arena, Language: language, Start: weeklyStart}
	return t.create(ctx, who, w, func(other *tournament.Tournament) bool { return other.Series != nil && other.ByAdmin })
}

// ReadStart returns what a typed start can mean in the asker's community, and when it was read. Create takes the first.
func (t Cups) ReadStart(ctx context.Context, who access.Asker, typed string) (_ []calendar.Start, now time.Time, _ error) {
	club, err := t.core.Store.Club(ctx, who.Place.Community)
	if now = t.core.Now(); err != nil {
		return nil, now, err
	}
	readings, err := tournament.ReadStart(typed, now, club.Zone)
	return readings, now, err
}

// EndSeries makes a repeating tournament's present event its last.
func (t Cups) EndSeries(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	end := unfinished(func(_ *core.Tx, cup *access.Cup) error { return cup.EndSeries() })
	return t.organise(ctx, who, id, end, logging(ctx, who, store.Act{Kind: "end-series", Subject: id}))
}

// Skip calls off one event of a series, and opens the next.
func (t Cups) Skip(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	skip := func(_ *core.Tx, cup *access.Cup) error { return cup.Skip() }
	return t.organise(ctx, who, id, skip, logging(ctx, who, store.Act{Kind: "cancel", Subject: id}))
}
