package store

import (
	"context"
	"maps"
	"slices"
	"time"
)

// tallySlots is how many parts a tally's window has. A count stays for up to one part too long.
const tallySlots = 60

// AddToTally adds to a named count over a window that ends now.
func (tx *Tx) AddToTally(ctx context.Context, name string, more int, now time.Time, window time.Duration) error {
	if err := tx.exec(ctx, `DELETE FROM tallies WHERE name = $1 AND slot <= $2`, name, now.Add(-window).UnixMilli()); err != nil {
		return err
	}
	part := window / tallySlots
	return tx.exec(ctx, `INSERT INTO tallies (name, slot, count) VALUES ($1, $2, $3)
		ON CONFLICT (name, slot) DO UPDATE SET count = tallies.count + $3`, name, now.Truncate(part).Add(part).UnixMilli(), more)
}

// Tally returns a named count's sum since a time.
func (r *Reader) Tally(ctx context.Context, name string, since time.Time) (sum int, err error) {
	err = r.row(ctx, `SELECT COALESCE(SUM(count), 0) FROM tallies WHERE name = $1 AND slot > $2`, name, since.UnixMilli()).Scan(&sum)
	return sum, err
}

// waitMark leads the names of the marks that are waits.
const waitMark = "wait: "

// Postpone makes named waits last at least until their times, and forgets those that are over.
func (tx *Tx) Postpone(ctx context.Context, waits map[string]time.Time, now time.Time) error {
	for _, name := range slices.Sorted(maps.Keys(waits)) { // one order for all processes, so that they cannot deadlock
		until, err := tx.lockMark(ctx, waitMark+name, 0)
		if err == nil {
			err = tx.setMark(ctx, waitMark+name, max(until, waits[name].UnixMilli()+1))
		}
		if err != nil {
			return err
		}
	}
	const over = `SELECT name FROM marks WHERE name LIKE $1 AND at < $2`
	return tx.exec(ctx, `DELETE FROM marks WHERE name IN (`+over+tx.skipLocked()+`)`, waitMark+"%", now.UnixMilli())
}

// Waits returns the waits that are not over.
func (r *Reader) Waits(ctx context.Context, now time.Time) (map[string]time.Time, error) {
	return r.timesAfter(ctx, waitMark, now)
}

// ClaimWait begins a wait, unless it is under way already: then it returns what is left of it.
func (tx *Tx) ClaimWait(ctx context.Context, name string, now time.Time, length time.Duration) (left time.Duration, err error) {
	until, err := tx.lockMark(ctx, waitMark+name, 0)
	left = max(time.UnixMilli(until).Sub(now), 0)
	if err != nil || left > 0 {
		return left, err
	}
	return 0, tx.setMark(ctx, waitMark+name, now.Add(length).UnixMilli())
}
