package boards

import (
	"context"
	"time"

	"kickabout/store"
)

// Quota keeps what Discord counts against the bot, for all its processes and across restarts.
type Quota struct{ store *store.Store }

// Tally adds to a named count, and returns its sum over the window that ends now.
func (q Quota) Tally(ctx context.Context, name string, more int, now time.Time, window time.Duration) (int, error) {
	if more != 0 {
		if _, err := q.store.Update(ctx, nil, func(tx *store.Tx) error { return tx.AddToTally(ctx, name, more, now, window) }); err != nil {
			return 0, err
		}
	}
	return q.store.Tally(ctx, name, now.Add(-window))
}

// Postpone makes named waits last at least until their times.
func (q Quota) Postpone(ctx context.Context, waits map[string]time.Time, now time.Time) (err error) {
	if len(waits) > 0 {
		_, err = q.store.Update(ctx, nil, func(tx *store.Tx) error { return tx.Postpone(ctx, waits, now) })
	}
	return err
}

// Waits returns those that are not over.
func (q Quota) Waits(ctx context.Context, now time.Time) (map[string]time.Time, error) {
	return q.store.Waits(ctx, now)
}

// ClaimWait begins a wait, unless it is under way already: then it returns what is left of it.
func (q Quota) ClaimWait(ctx context.Context, name string, now time.Time, length time.Duration) (left time.Duration, err error) {
	_, err = q.store.Update(ctx, nil, func(tx *store.Tx) (err error) {
		left, err = tx.ClaimWait(ctx, name, now, length)
		return err
	})
	return left, err
}
