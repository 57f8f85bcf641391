package store

import (
	"context"
	"fmt"
	"time"

	"kickabout/game"
)

// Push is what one browser is still to be told of one turn. It is stored with its cause, so that no crash loses it.
type Push struct {
	game.Push
	ID, Match game.ID
	SignIn    string
	Failures  int
}

// AddPushes stores a push for each subscribed browser of a seat's player.
func (tx *Tx) AddPushes(ctx context.Context, m *game.Match, p game.Push, due time.Time) error {
	return tx.exec(ctx, `INSERT INTO pushes (id, sign_in, match_id, seat, version, reason, failures, due_at)
		SELECT $2 || sign_in, sign_in, $3, $4, $5, $6, 0, $7 FROM subscriptions JOIN sign_ins ON hash = sign_in WHERE holder = $1
		ON CONFLICT DO NOTHING`,
		m.Players[p.Seat].Holder(), fmt.Sprintf("%s %d ", m.ID, p.Version), m.ID, p.Seat, p.Version, p.Reason, due.UnixMilli())
}

// ClaimPushes takes some of those that are due, and hides them from other callers until lease.
func (s *Store) ClaimPushes(ctx context.Context, now, lease time.Time, limit int) ([]game.ID, error) {
	return s.claimDue(ctx, "pushes", now.UnixMilli(), lease.UnixMilli(), limit)
}

// Push returns the one with an ID.
func (r *Reader) Push(ctx context.Context, id game.ID) (p Push, err error) {
	err = r.row(ctx, `SELECT id, sign_in, match_id, seat, version, reason, failures FROM pushes WHERE id = $1`, id).
		Scan(&p.ID, &p.SignIn, &p.Match, &p.Seat, &p.Version, &p.Reason, &p.Failures)
	return p, err
}

// PushesOwed returns those for a holder's browsers about a match, up to a version of it.
func (r *Reader) PushesOwed(ctx context.Context, holder string, match game.ID, version int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT id FROM pushes JOIN sign_ins ON hash = sign_in
		WHERE match_id = $1 AND holder = $2 AND version <= $3 ORDER BY id`, match, holder, int64(version))
}

// RemovePushes removes some that are sent, or no longer needed.
func (s *Store) RemovePushes(ctx context.Context, ids ...game.ID) error {
	return s.backend.update(ctx, func(tx *Tx) (err error) {
		for i := 0; i < len(ids) && err == nil; i++ {
			err = tx.exec(ctx, `DELETE FROM pushes WHERE id = $1`, ids[i])
		}
		return err
	})
}

// PostponePush counts a failure, and gives a claimed push back to be tried at a time.
func (s *Store) PostponePush(ctx context.Context, id game.ID, until time.Time) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `UPDATE pushes SET failures = failures + 1, due_at = $2 WHERE id = $1`, id, until.UnixMilli())
	})
}
