package tournament

import (
	"time"

	"kickabout/game"
)

// usualLength is a guess at how long a knockout or a Swiss lasts.
const usualLength = 3 * time.Hour

// Listing is what the server's own list of events says of a tournament. The zero value is nothing.
type Listing struct {
	Status game.Status
	Room   game.Room
	// Starts and Ends are in Unix seconds. Only an arena's end is known, and another's is a guess.
	Starts, Ends int64
}

// Listing is only for an admin's tournament, since a member must not write in that list through the bot.
func (t *Tournament) Listing() Listing {
	if t.StartsAt.IsZero() || !t.ByAdmin {
		return Listing{}
	}
	ends := t.StartsAt.Add(usualLength)
	switch {
	case !t.EndsAt.IsZero():
		ends = t.EndsAt
	case t.Format == Arena:
		ends = t.StartsAt.Add(t.Length)
	case t.Format == League:
		ends = t.StartsAt.Add(time.Duration(max(t.LastRound, MinEntrants)) * leagueDay)
	}
	return Listing{Status: t.Status, Room: t.Place.Room, Starts: t.StartsAt.Unix(), Ends: ends.Unix()}
}
