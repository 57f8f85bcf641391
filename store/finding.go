package store

import (
	"context"
	"slices"

	"kickabout/game"
)

// Revision implements game.Store.
func (s *Store) Revision(ctx context.Context, id game.ID) (revision int, err error) {
	err = s.row(ctx, `SELECT revision FROM matches WHERE id = $1`, string(id)).Scan(&revision)
	return revision, err
}

// MatchByCode implements game.Store.
func (s *Store) MatchByCode(ctx context.Context, code game.Code) (id game.ID, err error) {
	err = s.row(ctx, `SELECT id FROM matches WHERE code = $1`, code).Scan(&id)
	return id, err
}

// CountOpen implements game.Tx.
func (s *session) CountOpen(ctx context.Context, user game.UserID) (n int, err error) {
	err = s.row(ctx, `SELECT COUNT(DISTINCT match_id) FROM seats
		WHERE user_id = $1 AND user_id <> '' AND ended_at = 0 AND role = 'person'`, user).Scan(&n)
	return n, err
}

// ClaimDue implements game.Store.
func (s *Store) ClaimDue(ctx context.Context, now, lease game.Instant, limit int) (ids []game.ID, err error) {
	const due = `SELECT id FROM matches WHERE due_at <= $1 ORDER BY due_at LIMIT $2`
	if ids, err = s.ids(ctx, due, now, 1); len(ids) == 0 { // mostly nothing is, and reading is cheaper
		return nil, err
	}
	err = s.backend.update(ctx, func(tx *session) (err error) {
		ids, err = tx.ids(ctx, `UPDATE matches SET due_at = $3 WHERE id IN (`+due+tx.skipLocked()+`) RETURNING id`, now, limit, lease)
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// Find implements game.Store.
func (s *Store) Find(ctx context.Context, q game.Query) (ids []game.ID, total int, err error) {
	const (
		own       = ` FROM seats WHERE user_id = $1 AND user_id <> '' AND ended_at `
		page      = ` LIMIT $2 OFFSET $3`
		published = ` FROM matches WHERE visibility = 'public' AND $1 IN ('', game) AND $2 IN ('', status)`
	)
	switch q.Shelf {
	case game.OwnLive:
		ids, err = s.ids(ctx, `SELECT id FROM matches WHERE id IN (SELECT match_id`+own+`= 0) ORDER BY created_at DESC, id`+page,
			q.User, q.Limit, q.Offset)
		return ids, len(ids), err
	case game.OwnHistory:
		ids, err = s.ids(ctx, `SELECT match_id`+own+`> 0 ORDER BY ended_at DESC, match_id DESC`+page, q.User, q.Limit, q.Offset)
		return slices.Compact(ids), 0, err // pass-and-play has two seats
	case game.Published:
		const newest = `SELECT id` + published + ` ORDER BY created_at DESC, id DESC LIMIT $3 OFFSET $4`
		if ids, err = s.ids(ctx, newest, q.Kind, q.Status, q.Limit, q.Offset); err == nil {
			err = s.row(ctx, `SELECT COUNT(*)`+published, q.Kind, q.Status).Scan(&total)
		}
	default:
		live := ` FROM matches WHERE community = $1 AND ended_at = 0`
		if q.Shelf == game.Lobby {
			live += ` AND visibility <> 'private'`
		}
		if q.Status == game.Running {
			live += ` AND status = 'running'`
		}
		if ids, err = s.ids(ctx, `SELECT id`+live+` ORDER BY status, created_at, id`+page, q.Community, q.Limit, q.Offset); err == nil {
			err = s.row(ctx, `SELECT COUNT(*)`+live, q.Community).Scan(&total)
		}
	}
	return ids, total, err
}

// AllIDs returns the IDs of matches and tournaments that come after one, in order.
func (s *Store) AllIDs(ctx context.Context, after game.ID, limit int) ([]game.ID, error) {
	const all = `SELECT id FROM matches WHERE id > $1 UNION ALL SELECT id FROM tournaments WHERE id > $1`
	return s.ids(ctx, all+` ORDER BY id LIMIT $2`, after, limit)
}
