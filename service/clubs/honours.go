package clubs

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Honours is for the bot's own errands: posting results, and handing the champion's role on.
type Honours struct{ core *core.Core }

// Errand is a result to post, or a role to see to.
type Errand = store.Errand

// Settings returns a community's.
func (t Honours) Settings(ctx context.Context, community game.Community) (game.Club, error) {
	return t.core.Store.Club(ctx, community)
}

// NoteRefusal records whether a results room has refused the latest post, for the admins to see.
func (t Honours) NoteRefusal(ctx context.Context, community game.Community, results game.ResultsRoom, refused bool) error {
	if results.Refused == refused {
		return nil
	}
	return t.core.Update(ctx, store.ClubLock(community), func(tx *core.Tx) error {
		_, err := saveClub(ctx, tx, community, func(club *game.Club) {
			if club.Results.Room == results.Room {
				club.Results.Refused = refused
			}
		})
		return err
	})
}

// RunErrand runs one that is due, if there is one, in one process at a time. If it fails, it is run again after the wait that it names.
func (t Honours) RunErrand(ctx context.Context, lease time.Duration, run func(Errand) (retry time.Duration)) (found bool, err error) {
	now := time.Now()
	e, err := t.core.Store.ClaimErrand(ctx, now, now.Add(lease))
	if err != nil || e.ID == "" {
		return false, err
	}
	if retry := run(e); retry > 0 {
		return true, t.core.Store.PostponeErrand(ctx, e, time.Now().Add(retry))
	}
	return true, t.core.Store.FinishErrand(ctx, e)
}
