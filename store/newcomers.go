package store

import (
	"context"

	"kickabout/game"
)

// HasFinished reports whether a person has played a match of a game to a result.
func (r *Reader) HasFinished(ctx context.Context, user game.UserID, kind game.Kind) (bool, error) {
	found, err := r.optional(ctx, `SELECT m.id FROM seats s JOIN matches m ON m.id = s.match_id
		WHERE s.user_id = $1 AND s.user_id <> '' AND s.ended_at > 0 AND s.game = $2 AND m.status = 'finished'
		ORDER BY s.ended_at DESC LIMIT 1`, user, kind)
	return found != "", err
}
