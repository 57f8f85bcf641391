package store

import (
	"context"
	"database/sql"
	"slices"

	"encoding/json"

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

// CountOpen implements game.Tx. A seat in someone else's challenge counts only once that has started.
func (s *session) CountOpen(ctx context.Context, user game.UserID) (int, error) {
	counted := map[game.ID]bool{}
	_, err := collect(ctx, s, func(rows *sql.Rows, id *game.ID) error {
		var seat game.Seat
		var ifOpen string
		var details game.Details
		err := rows.Scan(id, &seat, &ifOpen)
		if json.Unmarshal([]byte(ifOpen), &details) != nil || details.Host == seat {
			counted[*id] = true
		}
		return err
	}, `SELECT id, seat, CASE status WHEN 'open' THEN details ELSE '' END FROM seats s JOIN matches m ON m.id = s.match_id
		WHERE user_id = $1 AND user_id <> '' AND s.ended_at = 0 AND role <> 'invited'`, user)
	return len(counted), err
}

// ClaimDue implements game.Store.
func (s *Store) ClaimDue(ctx context.Context, now, lease game.Instant, limit int) ([]game.ID, error) {
	return s.claimDue(ctx, "matches", int64(now), int64(lease), limit)
}

func (s *Store) claimDue(ctx context.Context, table string, now, lease int64, limit int) (ids []game.ID, err error) {
	due := `SELECT id FROM ` + table + ` WHERE due_at <= $1 ORDER BY due_at LIMIT $2`
	if ids, err = s.ids(ctx, due, now, 1); len(ids) == 0 { // mostly nothing is, and reading is cheaper
		return nil, err
	}
	err = s.backend.update(ctx, func(tx *session) (err error) {
		ids, err = tx.ids(ctx, `UPDATE `+table+` SET due_at = $3 WHERE id IN (`+due+tx.skipLocked()+`) RETURNING id`, now, limit, lease)
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// Parts of the listings' queries. Each fits one partial index.
const (
	ownSeats    = ` FROM seats WHERE user_id = $1 AND user_id <> '' AND seats.ended_at `
	paged       = ` LIMIT $2 OFFSET $3`
	inCommunity = ` FROM matches WHERE community = $1 AND ended_at = 0`
	publicLive  = ` FROM matches WHERE visibility = 'public' AND ended_at = 0`
	notPrivate  = ` AND visibility <> 'private'`
)

// Find implements game.Store.
func (s *Store) Find(ctx context.Context, q game.Query) (ids []game.ID, total int, err error) {
	switch q.Shelf {
	case game.OwnLive:
		const own = `SELECT match_id, MIN(CASE role WHEN 'invited' THEN 1 ELSE 0 END) AS invited` + ownSeats + `= 0 GROUP BY match_id`
		ids, err = s.ids(ctx, `SELECT id FROM (`+own+`) own JOIN matches ON id = match_id ORDER BY invited, created_at DESC, id`+paged,
			q.User, q.Limit, q.Offset)
		return ids, len(ids), err
	case game.OwnHistory:
		ids, err = s.ids(ctx, `SELECT match_id`+ownSeats+`> 0 ORDER BY ended_at DESC, match_id DESC`+paged, q.User, q.Limit, q.Offset)
		return slices.Compact(ids), 0, err // pass-and-play has two seats
	case game.Results:
		const finished = `SELECT id FROM matches WHERE community = $1 AND status = 'finished'` + notPrivate + ` AND community <> ''`
		ids, err = s.ids(ctx, finished+` ORDER BY ended_at DESC`+paged, q.Community, q.Limit, q.Offset)
		return ids, 0, err
	case game.Seeking:
		ids, err = s.ids(ctx, `SELECT id FROM matches WHERE pool = $1 ORDER BY created_at`+paged, q.Pool, q.Limit, q.Offset)
		return ids, 0, err
	case game.Published:
		return s.findPublished(ctx, q)
	case game.Nearby:
		return s.findNearby(ctx, q)
	}
	live := inCommunity
	if q.Shelf == game.Lobby {
		live += notPrivate
	}
	if q.Status == game.Running {
		live += ` AND status = 'running'`
	}
	return s.findCounted(ctx, live, ` ORDER BY status, created_at, id`+paged, q, q.Community)
}

// findCounted runs a query whose own arguments come before its limit and its offset.
func (s *Store) findCounted(ctx context.Context, from, order string, q game.Query, args ...any) (ids []game.ID, total int, err error) {
	if ids, err = s.ids(ctx, `SELECT id`+from+order, append(args, q.Limit, q.Offset)...); err == nil {
		err = s.row(ctx, `SELECT COUNT(*)`+from, args...).Scan(&total)
	}
	return ids, total, err
}

func (s *Store) findPublished(ctx context.Context, q game.Query) ([]game.ID, int, error) {
	from := ` FROM matches WHERE visibility = 'public' AND $1 IN ('', game) AND $2 IN ('', status)`
	if q.Status == game.Open || q.Status == game.Running {
		from = publicLive + ` AND $1 IN ('', game) AND status = $2`
	}
	return s.findCounted(ctx, from, ` ORDER BY created_at DESC, id DESC LIMIT $3 OFFSET $4`, q, q.Kind, q.Status)
}

// findNearby puts challenges first, and of those the community's own.
func (s *Store) findNearby(ctx context.Context, q game.Query) ([]game.ID, int, error) {
	const (
		here      = `SELECT id, status, 0 AS far, created_at` + inCommunity + notPrivate + ` AND community <> ''`
		elsewhere = `SELECT id, status, 1, created_at` + publicLive
		open      = elsewhere + ` AND status = 'open' AND community <> $1`
	)
	from := ` FROM (` + here + ` UNION ALL ` + open + `) nearby`
	if q.Community == "" {
		from = ` FROM (` + here + ` UNION ALL ` + elsewhere + `) nearby`
	}
	return s.findCounted(ctx, from, ` ORDER BY status, far, created_at, id`+paged, q, q.Community)
}

// AllIDs returns the IDs of matches and tournaments that come after one, in order.
func (s *Store) AllIDs(ctx context.Context, after game.ID, limit int) ([]game.ID, error) {
	const all = `SELECT id FROM matches WHERE id > $1 UNION ALL SELECT id FROM tournaments WHERE id > $1`
	return s.ids(ctx, all+` ORDER BY id LIMIT $2`, after, limit)
}
