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

// Errand is a result or a report to post, or a role or a Post to see to.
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
		club, err := tx.Club(ctx, community)
		if err != nil || club.Results.Room != results.Room {
			return err
		}
		club.Results.Refused = refused
		return tx.SaveClub(ctx, community, club)
	})
}

// ReleaseResults has the results that a community's room has refused tried again at once.
func (t Honours) ReleaseResults(ctx context.Context, community game.Community) error {
	return t.core.Update(ctx, store.ClubLock(community), func(tx *core.Tx) error { return tx.ReleaseResults(ctx, community) })
}

// Retry says when an errand that has failed is run again. The zero value is never.
type Retry struct {
	After time.Duration
	// Refused says that the results room lacks a permission, so all of the community's results wait.
	Refused bool
}

// RunErrand runs one that is due, if there is one, in one process at a time.
func (t Honours) RunErrand(ctx context.Context, lease time.Duration, run func(Errand) Retry) (found bool, err error) {
	now := time.Now()
	e, err := t.core.Store.ClaimErrand(ctx, now, now.Add(lease))
	if err != nil || e.ID == "" {
		return false, err
	}
	switch retry := run(e); {
	case retry.Refused:
		return true, t.core.Store.HoldResults(ctx, e, time.Now().Add(retry.After))
	case retry.After > 0:
		return true, t.core.Store.PostponeErrand(ctx, e, time.Now().Add(retry.After))
	}
	return true, t.core.Store.FinishErrand(ctx, e)
}
