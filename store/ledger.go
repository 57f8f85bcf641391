package store

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"
)

// tallySlots is how many parts a tally's window has. A count stays for up to one part too long.
const tallySlots = 60

// Tally adds to a named count, and returns its sum over the window that ends now.
func (s *Store) Tally(ctx context.Context, name string, more int, now time.Time, window time.Duration) (sum int, err error) {
	start, part := now.Add(-window).UnixMilli(), window/tallySlots
	if more != 0 {
		err = s.backend.update(ctx, func(tx *session) error {
			if err := tx.exec(ctx, `DELETE FROM tallies WHERE name = $1 AND slot <= $2`, name, start); err != nil {
				return err
			}
			return tx.exec(ctx, `INSERT INTO tallies (name, slot, count) VALUES ($1, $2, $3)
				ON CONFLICT (name, slot) DO UPDATE SET count = tallies.count + $3`, name, now.Truncate(part).Add(part).UnixMilli(), more)
		})
	}
	if err == nil {
		err = s.row(ctx, `SELECT COALESCE(SUM(count), 0) FROM tallies WHERE name = $1 AND slot > $2`, name, start).Scan(&sum)
	}
	return sum, err
}

// waitMark leads the names of the marks that are waits.
const waitMark = "wait: "

// Postpone makes named waits last at least until their times, and forgets those that are over.
func (s *Store) Postpone(ctx context.Context, waits map[string]time.Time, now time.Time) error {
	if len(waits) == 0 {
		return nil
	}
	return s.backend.update(ctx, func(tx *session) error {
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
	})
}

// Waits returns the waits that are not over.
func (s *Store) Waits(ctx context.Context, now time.Time) (map[string]time.Time, error) {
	marks, err := s.marksAbove(ctx, waitMark, now.UnixMilli())
	waits := map[string]time.Time{}
	for name, at := range marks {
		waits[strings.TrimPrefix(name, waitMark)] = time.UnixMilli(at)
	}
	return waits, err
}

// ClaimWait begins a wait, unless it is under way already: then it returns what is left of it.
func (s *Store) ClaimWait(ctx context.Context, name string, now time.Time, length time.Duration) (left time.Duration, err error) {
	err = s.backend.update(ctx, func(tx *session) error {
		until, err := tx.lockMark(ctx, waitMark+name, 0)
		if left = max(time.UnixMilli(until).Sub(now), 0); err != nil || left > 0 {
			return err
		}
		return tx.setMark(ctx, waitMark+name, now.Add(length).UnixMilli())
	})
	return left, err
}
