package store

import (
	"context"
	"errors"
	"log/slog"
	"math"
	"math/rand/v2"
	"time"

	"kickabout/kit/chore"
)

const (
	// largestRebuilt bounds how long moves wait while the file is rebuilt. A larger one is rebuilt when no bot serves it.
	largestRebuilt = 64 << 20
	anySize        = math.MaxInt64
	// scrubRest is how many times as long as a scrub took the next one waits.
	scrubRest = 20
)

// An erasure leaves two marks, which stay until their step is done. So any process can finish the scrub, also after a kill.
const (
	rebuildMark  = "to rebuild"  // deleting zeroes a row, but not the copies that moving it between pages has left
	truncateMark = "to truncate" // the log holds earlier versions of pages
)

// askForScrub has the bytes of deleted rows wiped from a SQLite file and its log. PostgreSQL reuses their space in its own time.
func (tx *Tx) askForScrub(ctx context.Context) error {
	if tx.postgres {
		return nil
	}
	request := 1 + rand.Int64N(math.MaxInt64) // so that a scrub that is under way does not count for this one
	return tx.exec(ctx, `INSERT INTO marks (name, at) VALUES ($1, $3), ($2, $3) ON CONFLICT (name) DO UPDATE SET at = $3`,
		rebuildMark, truncateMark, request)
}

// scrubRequests holds the value of each mark, or 0 if its step is done.
type scrubRequests struct{ rebuild, truncate int64 }

func (r *Reader) scrubRequests(ctx context.Context) (due scrubRequests, err error) {
	const both = `SELECT COALESCE((SELECT at FROM marks WHERE name = $1), 0), COALESCE((SELECT at FROM marks WHERE name = $2), 0)`
	err = r.row(ctx, both, rebuildMark, truncateMark).Scan(&due.rebuild, &due.truncate)
	return due, err
}

// AwaitScrub returns once what has been erased is gone from SQLite's log.
// It reports whether the file is still to be rebuilt, which then happens at the bot's next start.
func (s *Store) AwaitScrub(ctx context.Context) (unrebuilt bool, err error) {
	for !s.postgres {
		due, err := s.scrubRequests(ctx)
		if err != nil || due.truncate == 0 {
			return due.rebuild != 0, err
		}
		if chore.Sleep(ctx, 20*time.Millisecond); ctx.Err() != nil {
			return false, ctx.Err()
		}
	}
	return false, nil
}

func (w *sqliteWriter) scrubBetweenMoves() {
	if w.guard.claim != nil {
		w.scrub(largestRebuilt)
	} else {
		w.scrub(anySize)
	}
}

// scrub is for the writer's goroutine. It rebuilds a file of up to a size, and empties the log.
func (w *sqliteWriter) scrub(largest int64) {
	ctx := context.Background()
	due, err := w.tx.scrubRequests(ctx)
	switch {
	case err != nil || due.truncate == 0 && (due.rebuild == 0 || largest != anySize):
		return
	case w.guard.claim == nil && isServed(w.guard.path): // the bot queues its moves behind its own scrub, but would refuse them during ours
		return
	case w.guard.check() != nil:
		return
	}
	err = errors.Join(RemoveAbandonedDrafts(w.guard.path), w.rebuild(ctx, due.rebuild, largest), w.truncateLog(ctx, due.truncate))
	if err != nil {
		slog.Warn("erased rows may have left bytes on the disk", "error", err)
	}
}

func (w *sqliteWriter) rebuild(ctx context.Context, request, largest int64) error {
	if size, err := w.tx.usedBytes(ctx); err != nil || request == 0 || size > largest {
		return err
	}
	if _, err := w.conn.ExecContext(ctx, `VACUUM`); err != nil {
		return err
	}
	return w.markDone(ctx, rebuildMark, request)
}

// truncateLog leaves its mark while someone reads from the log, as a backup does.
func (w *sqliteWriter) truncateLog(ctx context.Context, request int64) error {
	for _, mode := range []string{"PASSIVE", "TRUNCATE"} { // the first finds a long read without making moves wait for it
		var busy, logged, moved int
		err := w.conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(`+mode+`)`).Scan(&busy, &logged, &moved)
		if err != nil || busy != 0 || moved != logged {
			return err
		}
	}
	return w.markDone(ctx, truncateMark, request)
}

func (w *sqliteWriter) markDone(ctx context.Context, mark string, request int64) error {
	return w.tx.exec(ctx, `DELETE FROM marks WHERE name = $1 AND at = $2`, mark, request)
}
