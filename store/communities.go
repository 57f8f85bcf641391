package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"

	"kickabout/game"
)

const afterCommunity = ` WHERE community > $1 AND community <> '' ORDER BY community LIMIT 1`

// nextCommunity steps through an index from one community to the next, since each has many rows.
var nextCommunity = []string{
	`SELECT community FROM matches` + afterCommunity,
	`SELECT community FROM seats` + afterCommunity,
	`SELECT home FROM seats WHERE home > $1 AND home <> '' ORDER BY home LIMIT 1`,
	`SELECT community FROM standings` + afterCommunity,
	`SELECT community FROM tournaments` + afterCommunity,
	`SELECT community FROM clubs` + afterCommunity,
	`SELECT community FROM bars` + afterCommunity,
	`SELECT community FROM acts` + afterCommunity,
	`SELECT community FROM crowns` + afterCommunity,
}

func erasureOfCommunity(community game.Community) string {
	return "community " + hashed(string(community))
}

// Communities returns all that anything is stored about.
func (r *Reader) Communities(ctx context.Context) ([]game.Community, error) {
	all := map[game.Community]bool{}
	for _, query := range nextCommunity {
		found, err := r.optional(ctx, query, "")
		for ; found != "" && err == nil; found, err = r.optional(ctx, query, found) {
			all[game.Community(found)] = true
		}
		if err != nil {
			return nil, err
		}
	}
	return slices.Sorted(maps.Keys(all)), nil
}

// Usage is how a community has used the bot.
type Usage struct {
	// Matches counts those that were started or played there, and Unfinished those of them and its tournaments that are not over.
	Matches, Unfinished int
	// Last is when any of that, or its moderators' log, last changed. It is zero if there is nothing.
	Last time.Time
}

const matchesOfCommunity = `SELECT id FROM matches WHERE community = $1 AND community <> ''
	UNION ALL SELECT match_id FROM seats WHERE community = $1 AND community <> ''
	UNION ALL SELECT match_id FROM seats WHERE home = $1 AND home <> ''`

// Usage returns a community's.
func (r *Reader) Usage(ctx context.Context, community game.Community) (u Usage, err error) {
	scan := func(rows *sql.Rows, part *Usage) error {
		var last int64
		err := rows.Scan(&part.Matches, &part.Unfinished, &last)
		if last != 0 {
			part.Last = time.UnixMilli(last)
		}
		return err
	}
	parts, err := collect(ctx, r, scan, `SELECT COUNT(*), COUNT(*) FILTER (WHERE ended_at = 0), COALESCE(MAX(changed_at), 0)
			FROM matches WHERE id IN (`+matchesOfCommunity+`)
		UNION ALL SELECT 0, COUNT(*) FILTER (WHERE status IN ('open', 'running')), COALESCE(MAX(changed_at), 0)
			FROM tournaments WHERE community = $1
		UNION ALL SELECT 0, 0, COALESCE(MAX(at), 0) FROM acts WHERE community = $1`, community)
	for _, part := range parts {
		u.Matches += part.Matches
		u.Unfinished += part.Unfinished
		if part.Last.After(u.Last) {
			u.Last = part.Last
		}
	}
	return u, err
}

// EraseCommunity removes a community's settings, log, bars, leaderboards and tournaments, and its ID and rooms from matches.
// Those belong to their players and stay, and what is unfinished is not touched. It works in small transactions, and can be repeated.
func (s *Store) EraseCommunity(ctx context.Context, community game.Community) error {
	if community == "" { // that is everyone's leaderboard
		return nil
	}
	matches, err := s.ids(ctx, `SELECT id FROM matches WHERE id IN (`+matchesOfCommunity+`) AND ended_at + 0 > 0`, community)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(matches, removalBatch) {
		if err := s.inBackground(ctx, func(tx *Tx) error { return tx.detach(ctx, community, batch) }); err != nil {
			return err
		}
	}
	cups, err := s.ids(ctx, `SELECT id FROM tournaments WHERE community = $1 AND status NOT IN ('open', 'running')`, community)
	for i := 0; i < len(cups) && err == nil; i++ {
		err = s.remove(ctx, cups[i:i+1])
	}
	if err != nil {
		return err
	}
	const some = ` WHERE community = $1 AND community <> '' LIMIT $2)`
	const account = `user_id, game, community, season`
	for _, statement := range []string{
		`DELETE FROM entries WHERE (` + account + `, serial) IN (SELECT ` + account + `, serial FROM entries` + some,
		`DELETE FROM standings WHERE (` + account + `) IN (SELECT ` + account + ` FROM standings` + some,
		`DELETE FROM acts WHERE community = $1 AND at IN (SELECT at FROM acts` + some,
	} {
		if err := s.untilNoneLeft(ctx, statement, community, removalBatch); err != nil {
			return err
		}
	}
	_, err = s.Update(ctx, []Lock{ClubLock(community)}, func(tx *Tx) error { return tx.eraseClub(ctx, community) })
	return err
}

// detach takes a community out of matches. The new revision drops them from every process's cache.
func (tx *Tx) detach(ctx context.Context, community game.Community, matches []game.ID) error {
	for _, id := range matches {
		for _, statement := range []string{
			`UPDATE matches SET revision = revision + 1, community = COALESCE(NULLIF(community, $2), '') WHERE id = $1`,
			`UPDATE seats SET community = '', room = '' WHERE match_id = $1 AND community = $2`,
			`UPDATE seats SET home = '' WHERE match_id = $1 AND home = $2`,
		} {
			if err := tx.exec(ctx, statement, id, community); err != nil {
				return err
			}
		}
	}
	return nil
}

func (tx *Tx) eraseClub(ctx context.Context, community game.Community) error {
	tx.erased = true
	for _, table := range []string{`errands`, `bars`, `crowns`, `clubs`} {
		if err := tx.exec(ctx, `DELETE FROM `+table+` WHERE community = $1`, community); err != nil {
			return err
		}
	}
	return tx.countRevocation(ctx, erasureOfCommunity(community))
}
