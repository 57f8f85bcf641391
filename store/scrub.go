package store

import (
	"context"
	"errors"
	"log/slog"
	"time"
)

const (
	// largestRebuilt bounds how long moves wait while the file is rebuilt.
	largestRebuilt = 64 << 20
	// scrubRest is how many times as long as a scrub took the next one waits.
	scrubRest = 20
)

// scrubSoon has the bytes of deleted rows wiped from a SQLite file and its log. PostgreSQL reuses their space in its own time.
func (s *Store) scrubSoon() {
	if w, ok := s.backend.(*sqliteWriter); ok {
		w.dirty.Store(true)
	}
}

// scrub is for the writer's goroutine. Deleting zeroes a row, but not the copies that moving it between pages has left.
func (w *sqliteWriter) scrub() {
	if !w.dirty.Swap(false) || w.guard.check() != nil {
		return
	}
	ctx, began := context.Background(), time.Now()
	var size int64
	rebuilt := w.conn.QueryRowContext(ctx, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`).Scan(&size)
	if rebuilt == nil && size <= largestRebuilt {
		_, rebuilt = w.conn.ExecContext(ctx, `VACUUM`)
	}
	var busy, logged, moved int
	err := w.conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved)
	if err = errors.Join(rebuilt, err); err != nil {
		slog.Warn("erased rows may have left bytes in the database file", "error", err)
	}
	if busy != 0 { // a backup is reading the log
		w.dirty.Store(true)
	}
	w.restUntil = time.Now().Add(scrubRest * time.Since(began))
}
