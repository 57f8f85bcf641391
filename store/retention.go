package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"kickabout/game"
	"kickabout/kit/chore"
)

// removalBatch keeps each transaction short, so that moves do not wait.
const removalBatch = 10

// RemoveEnded removes the tournaments and matches that ended before a time, and counts them.
// Ratings and records stay, and so do the matches of a tournament that stays.
func (s *Store) RemoveEnded(ctx context.Context, before time.Time) (removed int, err error) {
	cups, err := s.ids(ctx, `SELECT id FROM tournaments WHERE status IN ('finished', 'called-off') AND changed_at < $1`, before.UnixMilli())
	for i := 0; i < len(cups) && err == nil; i++ {
		if err = s.remove(ctx, cups[i:i+1]); err == nil {
			removed++
		}
	}
	for last := (endedMatch{}); err == nil; {
		var batch []endedMatch
		if batch, err = s.endedAfter(ctx, last, before); len(batch) == 0 {
			break
		}
		last = batch[len(batch)-1]
		var ids []game.ID
		if ids, err = s.withoutTournament(ctx, batch); err != nil || len(ids) == 0 {
			continue
		}
		if err = s.remove(ctx, ids); err == nil {
			removed += len(ids)
		}
	}
	return removed, err
}

type endedMatch struct {
	id      game.ID
	endedAt int64
	details []byte
}

// endedAfter returns the next batch of matches, in the order of their ends.
func (s *Store) endedAfter(ctx context.Context, last endedMatch, before time.Time) ([]endedMatch, error) {
	return collect(ctx, &s.Reader, func(rows *sql.Rows, m *endedMatch) error { return rows.Scan(&m.id, &m.endedAt, &m.details) },
		`SELECT id, ended_at, details FROM matches WHERE (ended_at, id) > ($1, $2) AND ended_at < $3 AND ended_at > 0
		ORDER BY ended_at, id LIMIT $4`, last.endedAt, last.id, before.UnixMilli(), removalBatch)
}

// withoutTournament returns the matches that no stored tournament needs.
func (s *Store) withoutTournament(ctx context.Context, batch []endedMatch) (ids []game.ID, err error) {
	for _, m := range batch {
		var details game.Details
		_ = json.Unmarshal(m.details, &details) // a damaged match goes too
		var cup string
		if details.Tournament != "" {
			if cup, err = s.optional(ctx, `SELECT id FROM tournaments WHERE id = $1`, details.Tournament); err != nil {
				return nil, err
			}
		}
		if cup == "" {
			ids = append(ids, m.id)
		}
	}
	return ids, ctx.Err()
}

func (s *Store) remove(ctx context.Context, ids []game.ID) error {
	return s.inBackground(ctx, func(tx *Tx) (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			err = tx.Discard(ctx, ids[i])
		}
		return err
	})
}

// inBackground runs a transaction and then rests as long as that took, which leaves half of the disk's time to moves.
func (s *Store) inBackground(ctx context.Context, change func(*Tx) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	began := time.Now()
	err := s.backend.update(ctx, change)
	if err == nil && !s.postgres { // or the writer would checkpoint a thousand scattered pages at once, while moves wait
		var busy, logged, moved int
		err = s.row(ctx, `PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &logged, &moved)
	}
	chore.Sleep(ctx, time.Since(began))
	return err
}

// RemoveSignIns removes the passes of sign-ins from before a time.
func (s *Store) RemoveSignIns(ctx context.Context, before time.Time) error {
	const old = `SELECT hash FROM passes WHERE match_id = '' AND issued_at < $1 LIMIT $2`
	return s.untilNoneLeft(ctx, `DELETE FROM passes WHERE hash IN (`+old+`)`, before.UnixMilli(), removalBatch)
}

// ExpireNote has a note removed at a time, unless this is called again before.
func (tx *Tx) ExpireNote(ctx context.Context, user game.UserID, topic string, at time.Time) error {
	return tx.exec(ctx, `UPDATE notes SET expires_at = $3 WHERE user_id = $1 AND topic = $2`, user, topic, at.UnixMilli())
}

// RemoveExpiredNotes removes the notes whose time has come. Guests' notes from earlier releases have none, and get a lifetime from now.
func (s *Store) RemoveExpiredNotes(ctx context.Context, now time.Time, lifetime time.Duration) error {
	const undated = `SELECT user_id, topic FROM notes WHERE expires_at = 0 LIMIT $2`
	const date = `UPDATE notes SET expires_at = $1 WHERE (user_id, topic) IN (` + undated + `)`
	if err := s.untilNoneLeft(ctx, date, now.Add(lifetime).UnixMilli(), removalBatch); err != nil {
		return err
	}
	// The outer condition spares a note that its guest has just changed. Its + 0 keeps the planner on the primary key.
	const expired = `SELECT user_id, topic FROM notes WHERE expires_at <= $1 LIMIT $2`
	const remove = `DELETE FROM notes WHERE expires_at + 0 <= $1 AND (user_id, topic) IN (` + expired + `)`
	return s.untilNoneLeft(ctx, remove, now.UnixMilli(), removalBatch)
}

// untilNoneLeft repeats a statement that changes a batch of rows, each time in a transaction of its own.
func (s *Store) untilNoneLeft(ctx context.Context, statement string, args ...any) (err error) {
	for more := true; more && err == nil; {
		err = s.inBackground(ctx, func(tx *Tx) (err error) {
			more, err = tx.changed(ctx, statement, args...)
			return err
		})
	}
	return err
}
