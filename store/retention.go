package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"kickabout/game"
)

// removalBatch keeps each transaction short, so that moves do not wait.
const removalBatch = 100

// RemoveEnded removes the tournaments and matches that ended before a time, and counts them.
// Ratings and records stay, and so do the matches of a tournament that stays.
func (s *Store) RemoveEnded(ctx context.Context, before time.Time) (removed int, err error) {
	cups, err := s.ids(ctx, `SELECT id FROM tournaments WHERE status IN ('finished', 'called-off') AND changed_at < $1`, before.UnixMilli())
	for i := 0; i < len(cups) && err == nil; i++ {
		if err = s.remove(ctx, cups[i:i+1]); err == nil {
			removed++
		}
	}
	for after := game.ID(""); err == nil; {
		var ids []game.ID
		if ids, after, err = s.endedAfter(ctx, after, before); err != nil || after == "" {
			break
		}
		if err = s.remove(ctx, ids); err == nil {
			removed += len(ids)
		}
	}
	return removed, err
}

// endedAfter returns a batch of removable matches whose IDs come after one, and where to go on, or "" at the end.
func (s *Store) endedAfter(ctx context.Context, after game.ID, before time.Time) (ids []game.ID, next game.ID, err error) {
	type ended struct {
		id      game.ID
		details []byte
	}
	batch, err := collect(ctx, &s.Reader, func(rows *sql.Rows, m *ended) error { return rows.Scan(&m.id, &m.details) },
		`SELECT id, details FROM matches WHERE id > $1 AND ended_at > 0 AND ended_at < $2 ORDER BY id LIMIT $3`,
		after, before.UnixMilli(), removalBatch)
	for i := 0; i < len(batch) && err == nil; i++ {
		var details game.Details
		_ = json.Unmarshal(batch[i].details, &details) // a damaged match goes too
		var cup string
		if details.Tournament != "" {
			cup, err = s.optional(ctx, `SELECT id FROM tournaments WHERE id = $1`, details.Tournament)
		}
		if cup == "" {
			ids = append(ids, batch[i].id)
		}
		next = batch[i].id
	}
	return ids, next, err
}

func (s *Store) remove(ctx context.Context, ids []game.ID) error {
	return s.backend.update(ctx, func(tx *Tx) (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			err = tx.Discard(ctx, ids[i])
		}
		return err
	})
}
