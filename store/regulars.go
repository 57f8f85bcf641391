package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Regular is a member who is up for a game, wants to hear when others are, or solves their community's daily puzzles.
type Regular struct {
	User              game.UserID
	Display, Username string
	UpUntil           time.Time
	Pings             bool
	PingedAt          time.Time
	SolvedDay         game.Day
	SolvedAt          time.Time
	// Streak counts the days in a row up to SolvedDay.
	Streak int
}

const (
	regularColumns = `user_id, display, username, up_until, pings, pinged_at, solved_day, solved_at, streak`
	// listedRegulars leaves out the barred.
	listedRegulars = ` FROM regulars WHERE community = $1 AND user_id NOT IN (SELECT user_id FROM bars WHERE bars.community = $1)`
)

func scanRegular(rows *sql.Rows, r *Regular) error {
	var up, pinged, solved int64
	err := rows.Scan(&r.User, &r.Display, &r.Username, &up, &r.Pings, &pinged, &r.SolvedDay, &solved, &r.Streak)
	r.UpUntil, r.PingedAt, r.SolvedAt = time.UnixMilli(up), time.UnixMilli(pinged), time.UnixMilli(solved)
	return err
}

// Regular returns a blank one for a member of whom nothing is stored.
func (r *Reader) Regular(ctx context.Context, community game.Community, user game.UserID) (Regular, error) {
	const query = `SELECT ` + regularColumns + ` FROM regulars WHERE community = $1 AND user_id = $2`
	found, err := collect(ctx, r, scanRegular, query, community, user)
	if len(found) == 0 {
		return Regular{User: user}, err
	}
	return found[0], err
}

// SaveRegular stores all but PingedAt, which is NotePinged's. Unless they want pings, the row is removed when it expires.
func (tx *Tx) SaveRegular(ctx context.Context, community game.Community, r Regular, expires time.Time) error {
	var pings int64
	if r.Pings {
		pings = 1
	}
	err := tx.exec(ctx, `INSERT INTO regulars (community, `+regularColumns+`, expires_at)
		VALUES ($1, $2, $3, $4, $5, $6, 0, $7, $8, $9, $10)
		ON CONFLICT (community, user_id) DO UPDATE SET display = $3, username = $4, up_until = $5, pings = $6,
			solved_day = $7, solved_at = $8, streak = $9, expires_at = $10`,
		community, r.User, r.Display, r.Username, max(r.UpUntil.UnixMilli(), 0), pings,
		r.SolvedDay, max(r.SolvedAt.UnixMilli(), 0), r.Streak, sql.NullInt64{Int64: expires.UnixMilli(), Valid: !r.Pings})
	if err != nil {
		return err
	}
	return tx.outdatePosts(ctx, community)
}

// UpForAGame returns some of those who are, the latest to say so first.
func (r *Reader) UpForAGame(ctx context.Context, community game.Community, now time.Time, limit int) ([]Regular, error) {
	const up = ` AND up_until > $2 ORDER BY up_until DESC, user_id LIMIT $3`
	return collect(ctx, r, scanRegular, `SELECT `+regularColumns+listedRegulars+up, community, now.UnixMilli(), limit)
}

// standDown takes the players of a match that has begun off the list of those who are up for a game.
func (tx *Tx) standDown(ctx context.Context, m *game.Match) (err error) {
	for i := 0; i < len(m.Players) && err == nil; i++ {
		err = tx.exec(ctx, `UPDATE regulars SET up_until = 0 WHERE community = $1 AND user_id = $2`, m.Community, m.Players[i].User)
	}
	return err
}

// Solvers returns some of those who have solved a day's puzzle, the longest streak first, and how many have in all.
func (r *Reader) Solvers(ctx context.Context, community game.Community, day game.Day, limit int) (some []Regular, total int, err error) {
	const solvers = listedRegulars + ` AND solved_day = $2`
	some, err = collect(ctx, r, scanRegular, `SELECT `+regularColumns+solvers+` ORDER BY streak DESC, solved_at, user_id LIMIT $3`,
		community, day, limit)
	if total = len(some); total == limit && err == nil {
		err = r.row(ctx, `SELECT COUNT(*)`+solvers, community, day).Scan(&total)
	}
	return some, total, err
}

// LastPing returns when any of a community's members was last pinged for a game.
func (r *Reader) LastPing(ctx context.Context, community game.Community) (time.Time, error) {
	var at int64
	err := r.row(ctx, `SELECT COALESCE(MAX(pinged_at), 0) FROM regulars WHERE community = $1`, community).Scan(&at)
	return time.UnixMilli(at), err
}

// ToPing returns some of those who want pings and have had none since a time, first those who have waited longest.
func (r *Reader) ToPing(ctx context.Context, community game.Community, but game.UserID, since time.Time, limit int) ([]Regular, error) {
	const willing = ` AND pings = 1 AND pinged_at < $2 AND user_id <> $3 ORDER BY pinged_at, user_id LIMIT $4`
	return collect(ctx, r, scanRegular, `SELECT `+regularColumns+listedRegulars+willing, community, since.UnixMilli(), but, limit)
}

// NotePinged records a ping.
func (tx *Tx) NotePinged(ctx context.Context, community game.Community, user game.UserID, at time.Time) error {
	return tx.exec(ctx, `UPDATE regulars SET pinged_at = $3 WHERE community = $1 AND user_id = $2`, community, user, at.UnixMilli())
}

// RemoveExpiredRegulars removes them a few at a time, so that moves do not wait.
func (s *Store) RemoveExpiredRegulars(ctx context.Context, now time.Time) (err error) {
	const expired = `SELECT community, user_id FROM regulars WHERE expires_at <= $1 LIMIT 100`
	for more := true; more && err == nil; {
		err = s.backend.update(ctx, func(tx *Tx) (err error) {
			more, err = tx.changed(ctx, `DELETE FROM regulars WHERE expires_at <= $1 AND (community, user_id) IN (`+expired+`)`,
				now.UnixMilli())
			return err
		})
	}
	return err
}
