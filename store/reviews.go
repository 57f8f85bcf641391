package store

import (
	"context"
	"encoding/json"

	"kickabout/game"
	"kickabout/game/tutor"
)

// Review returns a match's, or nil if none is stored.
func (r *Reader) Review(ctx context.Context, id game.ID) (*tutor.Review, error) {
	text, err := r.optional(ctx, `SELECT review FROM reviews WHERE match_id = $1`, id)
	var review *tutor.Review
	if json.Unmarshal([]byte(text), &review) != nil { // a damaged one is made again
		review = nil
	}
	return review, err
}

// SaveReview stores one, unless its match is gone.
func (tx *Tx) SaveReview(ctx context.Context, id game.ID, review *tutor.Review) error {
	text, err := json.Marshal(review)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO reviews (match_id, review) SELECT id, $2 FROM matches WHERE id = $1
		ON CONFLICT (match_id) DO UPDATE SET review = excluded.review`, id, string(text))
}

// ReviewedMatches returns a person's latest finished matches of a game that have a review, latest first.
func (r *Reader) ReviewedMatches(ctx context.Context, user game.UserID, kind game.Kind, limit int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT match_id FROM seats JOIN reviews USING (match_id)
		WHERE user_id = $1 AND user_id <> '' AND game = $2 AND ended_at > 0 ORDER BY ended_at DESC LIMIT $3`, user, kind, limit)
}
