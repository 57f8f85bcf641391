package store

import (
	"context"
	"database/sql"

	"kickabout/game"
)

func barMark(community game.Community, user game.UserID) string {
	return game.Seed(string(community) + " " + string(user)).Commitment()
}

// Barred reports that a community's admins keep a person from playing there.
func (r *Reader) Barred(ctx context.Context, community game.Community, user game.UserID) (bool, error) {
	mark, err := r.optional(ctx, `SELECT mark FROM bars WHERE community = $1 AND mark = $2`, community, barMark(community, user))
	return mark != "", err
}

// SetBarred sets or lifts a bar.
func (tx *Tx) SetBarred(ctx context.Context, community game.Community, user game.UserID, barred bool) error {
	if err := tx.outdatePosts(ctx, community); err != nil {
		return err
	}
	if !barred {
		return tx.exec(ctx, `DELETE FROM bars WHERE community = $1 AND mark = $2`, community, barMark(community, user))
	}
	return tx.exec(ctx, `INSERT INTO bars (community, mark, user_id) VALUES ($1, $2, $3)
			ON CONFLICT (community, mark) DO UPDATE SET user_id = $3`, community, barMark(community, user), user)
}

// Bars returns some of those who are barred, less any who have been erased.
func (r *Reader) Bars(ctx context.Context, community game.Community, limit int) ([]game.UserID, error) {
	return collect(ctx, r, func(rows *sql.Rows, user *game.UserID) error { return rows.Scan(user) },
		`SELECT user_id FROM bars WHERE community = $1 AND user_id <> '' ORDER BY mark LIMIT $2`, community, limit)
}
