package store

import (
	"context"
	"database/sql"

	"kickabout/game"
)

// Count is a number of matches, or of players. Those have no Status.
type Count struct {
	Kind   game.Kind
	Status game.Status
	N      int
}

// Census counts matches by game and status, and by game the people who have a seat in one. It reads both tables whole.
func (s *Store) Census(ctx context.Context) (matches, players []Count, err error) {
	scan := func(rows *sql.Rows, c *Count) error { return rows.Scan(&c.Kind, &c.Status, &c.N) }
	if matches, err = collect(ctx, &s.Reader, scan, `SELECT game, status, COUNT(*) FROM matches GROUP BY game, status`); err != nil {
		return nil, nil, err
	}
	players, err = collect(ctx, &s.Reader, scan, `SELECT game, '', COUNT(DISTINCT user_id) FROM seats WHERE role = 'person' GROUP BY game`)
	return matches, players, err
}
