package store

import (
	"context"
	"time"

	"kickabout/game"
)

// SetAway says from when a seek counts as left alone. The match's revision stays, since nobody is shown this.
func (tx *Tx) SetAway(ctx context.Context, seek game.ID, at time.Time) error {
	return tx.exec(ctx, `UPDATE matches SET away_at = $2 WHERE id = $1`, seek, at.UnixMilli())
}

// SeeksLeftAlone returns those of a pool whose page has gone.
func (r *Reader) SeeksLeftAlone(ctx context.Context, pool string, now time.Time) ([]game.ID, error) {
	return r.ids(ctx, `SELECT id FROM matches WHERE pool = $1 AND away_at <= $2`, pool, now.UnixMilli())
}

// AttendedSeeks returns the oldest seeks of people, in all pools, that are not left alone.
func (r *Reader) AttendedSeeks(ctx context.Context, now time.Time, limit int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT id FROM matches WHERE pool > '' AND pool NOT LIKE '% programs' AND (away_at IS NULL OR away_at > $1)
		ORDER BY created_at LIMIT $2`, now.UnixMilli(), limit)
}
