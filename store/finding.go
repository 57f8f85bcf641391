package store

import (
	"context"
	"database/sql"
	"slices"

	"encoding/json"

	"kickabout/game"
)

// Revision returns a match's latest revision.
func (r *Reader) Revision(ctx context.Context, id game.ID) (revision int, err error) {
	err = r.row(ctx, `SELECT revision FROM matches WHERE id = $1`, string(id)).Scan(&revision)
	return revision, err
}

// MatchByCode finds the open match that has an invite code.
func (r *Reader) MatchByCode(ctx context.Context, code game.Code) (id game.ID, err error) {
	err = r.row(ctx, `SELECT id FROM matches WHERE code = $1`, code).Scan(&id)
	return id, err
}

// CountOpen counts a person's unfinished matches. A seat in someone else's challenge counts only once that has started.
func (r *Reader) CountOpen(ctx context.Context, user game.UserID) (int, error) {
	counted := map[game.ID]bool{}
	_, err := collect(ctx, r, func(rows *sql.Rows, id *game.ID) error {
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

// ClaimDue takes matches whose Due has come, and hides them from other callers until lease.
func (s *Store) ClaimDue(ctx context.Context, now, lease game.Instant, limit int) ([]game.ID, error) {
	return s.claimDue(ctx, "matches", int64(now), int64(lease), limit)
}

func (s *Store) claimDue(ctx context.Context, table string, now, lease int64, limit int) ([]game.ID, error) {
	return s.claim(ctx, table, `SELECT id FROM `+table+` WHERE due_at <= $1 ORDER BY due_at LIMIT $2`, now, lease, limit)
}

// claim leases the rows that a query finds due, given the time and the limit.
func (s *Store) claim(ctx context.Context, table, due string, now, lease int64, limit int) (ids []game.ID, err error) {
	if ids, err = s.ids(ctx, due, now, 1); len(ids) == 0 { // mostly nothing is, and reading is cheaper
		return nil, err
	}
	err = s.backend.update(ctx, func(tx *Tx) (err error) {
		ids, err = tx.ids(ctx, `UPDATE `+table+` SET due_at = $3 WHERE id IN (`+due+tx.skipLocked()+`) RETURNING id`, now, limit, lease)
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// Listing is a list of matches that the store can page through quickly.
type Listing uint8

// The listings.
const (
	OwnLive    Listing = iota // User's unfinished matches, newest first, and then their invitations
	OwnHistory                // User's finished matches, latest first; not counted
	Lobby                     // Community's unfinished matches that are not private, open ones first, or only Running ones
	Managed                   // all of Community's unfinished matches
	Published                 // public matches, newest first, by Kind and Status if set
	Nearby                    // Lobby, with the public challenges of elsewhere; without a Community, all unfinished public matches
	Results                   // Community's finished matches that are not private, latest first; not counted
	Seeking                   // the open matches of a Pool, oldest first; not counted
	PlayedIn                  // the unfinished matches of Community, and those elsewhere with a player from there; not counted
	Waiting                   // Community's open matches that are not private, newest first; not counted
)

// Query picks a page of a listing.
type Query struct {
	Listing       Listing
	User          game.UserID
	Community     game.Community
	Kind          game.Kind
	Status        game.Status
	Pool          string
	Offset, Limit int
}

// Parts of the listings' queries. Each fits one partial index.
const (
	ownSeats    = ` FROM seats WHERE user_id = $1 AND user_id <> '' AND seats.ended_at `
	paged       = ` LIMIT $2 OFFSET $3`
	inCommunity = ` FROM matches WHERE community = $1 AND ended_at = 0`
	publicLive  = ` FROM matches WHERE visibility = 'public' AND ended_at = 0`
	notPrivate  = ` AND visibility <> 'private'`
)

// Find returns one page of the matches that fit a query, and how many fit in all.
func (r *Reader) Find(ctx context.Context, q Query) (ids []game.ID, total int, err error) {
	if tokenHash, isGuest := guestsToken(q.User); isGuest {
		return r.findOfGuest(ctx, tokenHash, q)
	}
	switch q.Listing {
	case OwnLive:
		const own = `SELECT match_id, MIN(CASE role WHEN 'invited' THEN 1 ELSE 0 END) AS invited` + ownSeats + `= 0 GROUP BY match_id`
		ids, err = r.ids(ctx, `SELECT id FROM (`+own+`) own JOIN matches ON id = match_id ORDER BY invited, created_at DESC, id`+paged,
			q.User, q.Limit, q.Offset)
		return ids, len(ids), err
	case OwnHistory:
		ids, err = r.ids(ctx, `SELECT match_id`+ownSeats+`> 0 ORDER BY ended_at DESC, match_id DESC`+paged, q.User, q.Limit, q.Offset)
		return slices.Compact(ids), 0, err // pass-and-play has two seats
	case Results:
		const finished = `SELECT id FROM matches WHERE community = $1 AND status = 'finished'` + notPrivate + ` AND community <> ''`
		ids, err = r.ids(ctx, finished+` ORDER BY ended_at DESC`+paged, q.Community, q.Limit, q.Offset)
		return ids, 0, err
	case Seeking:
		ids, err = r.ids(ctx, `SELECT id FROM matches WHERE pool = $1 ORDER BY created_at`+paged, q.Pool, q.Limit, q.Offset)
		return ids, 0, err
	case PlayedIn:
		const visited = `EXISTS (SELECT 1 FROM seats WHERE match_id = id AND $1 IN (home, seats.community))`
		ids, err = r.ids(ctx, `SELECT id FROM matches WHERE ended_at = 0 AND (community = $1 OR `+visited+`) ORDER BY id`+paged,
			q.Community, q.Limit, q.Offset)
		return ids, 0, err
	case Waiting:
		ids, err = r.ids(ctx, `SELECT id`+inCommunity+notPrivate+` AND status = 'open' ORDER BY created_at DESC, id`+paged,
			q.Community, q.Limit, q.Offset)
		return ids, 0, err
	case Published:
		return r.findPublished(ctx, q)
	case Nearby:
		return r.findNearby(ctx, q)
	}
	live := inCommunity
	if q.Listing == Lobby {
		live += notPrivate
	}
	if q.Status == game.Running {
		live += ` AND status = 'running'`
	}
	return r.findCounted(ctx, live, ` ORDER BY status, created_at, id`+paged, q, q.Community)
}

// findCounted runs a query whose own arguments come before its limit and its offset.
func (r *Reader) findCounted(ctx context.Context, from, order string, q Query, args ...any) (ids []game.ID, total int, err error) {
	if ids, err = r.ids(ctx, `SELECT id`+from+order, append(args, q.Limit, q.Offset)...); err == nil {
		err = r.row(ctx, `SELECT COUNT(*)`+from, args...).Scan(&total)
	}
	return ids, total, err
}

func (r *Reader) findPublished(ctx context.Context, q Query) ([]game.ID, int, error) {
	from := ` FROM matches WHERE visibility = 'public' AND $1 IN ('', game) AND $2 IN ('', status)`
	if q.Status == game.Open || q.Status == game.Running {
		from = publicLive + ` AND $1 IN ('', game) AND status = $2`
	}
	return r.findCounted(ctx, from, ` ORDER BY created_at DESC, id DESC LIMIT $3 OFFSET $4`, q, q.Kind, q.Status)
}

// findNearby puts challenges first, and of those the community's own.
func (r *Reader) findNearby(ctx context.Context, q Query) ([]game.ID, int, error) {
	const (
		here      = `SELECT id, status, 0 AS far, created_at` + inCommunity + notPrivate + ` AND community <> ''`
		elsewhere = `SELECT id, status, 1, created_at` + publicLive
		open      = elsewhere + ` AND status = 'open' AND community <> $1`
	)
	from := ` FROM (` + here + ` UNION ALL ` + open + `) nearby`
	if q.Community == "" {
		from = ` FROM (` + here + ` UNION ALL ` + elsewhere + `) nearby`
	}
	return r.findCounted(ctx, from, ` ORDER BY status, far, created_at, id`+paged, q, q.Community)
}

// AllIDs returns the IDs of matches and tournaments that come after one, in order.
func (r *Reader) AllIDs(ctx context.Context, after game.ID, limit int) ([]game.ID, error) {
	const all = `SELECT id FROM matches WHERE id > $1 UNION ALL SELECT id FROM tournaments WHERE id > $1`
	return r.ids(ctx, all+` ORDER BY id LIMIT $2`, after, limit)
}
