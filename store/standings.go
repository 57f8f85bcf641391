package store

import (
	"context"
	"database/sql"
	"slices"

	"kickabout/game"
	"kickabout/game/rating"
)

const (
	standingColumns = `user_id, name, rating, deviation, volatility,
		wins, draws, losses, streak, ai_wins, ai_draws, ai_losses, best_level, opponents_needed`
	standingsOfLadder = `SELECT ` + standingColumns + ` FROM standings WHERE game = $1 AND community = $2 AND season = $3`
)

func scanStanding(rows *sql.Rows, s *rating.Standing) error {
	return rows.Scan(&s.User, &s.Name, &s.Rating.Value, &s.Rating.Deviation, &s.Rating.Volatility, &s.Wins, &s.Draws, &s.Losses, &s.Streak,
		&s.AgainstAI.Wins, &s.AgainstAI.Draws, &s.AgainstAI.Losses, &s.BestLevel, &s.OpponentsNeeded)
}

// Standing returns a fresh one for someone who is not on the ladder.
func (r *Reader) Standing(ctx context.Context, l rating.Ladder, user game.UserID) (rating.Standing, error) {
	found, err := collect(ctx, r, scanStanding, standingsOfLadder+` AND user_id = $4`, l.Kind, l.Community, l.Season, user)
	if len(found) == 0 {
		return rating.Standing{User: user, Form: rating.Form{Rating: rating.Unrated}}, err
	}
	return found[0], err
}

// SaveStanding replaces a standing. The name goes to the person's other games in that community too.
func (tx *Tx) SaveStanding(ctx context.Context, l rating.Ladder, st rating.Standing) error {
	const rename = `UPDATE standings SET name = $3 WHERE user_id = $1 AND community = $2 AND name <> $3`
	if err := tx.exec(ctx, rename, st.User, l.Community, st.Name); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO standings (game, community, season, `+standingColumns+`)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)
		ON CONFLICT (user_id, game, community, season) DO UPDATE SET name = $5, rating = $6, deviation = $7, volatility = $8,
			wins = $9, draws = $10, losses = $11, streak = $12, ai_wins = $13, ai_draws = $14, ai_losses = $15,
			best_level = $16, opponents_needed = $17`,
		l.Kind, l.Community, l.Season, st.User, st.Name, st.Rating.Value, st.Rating.Deviation, st.Rating.Volatility,
		st.Wins, st.Draws, st.Losses, st.Streak, st.AgainstAI.Wins, st.AgainstAI.Draws, st.AgainstAI.Losses,
		st.BestLevel, st.OpponentsNeeded)
}

// ranked selects a ladder's established ratings, or its provisional ones. Each fits one partial index. It leaves out the barred.
func ranked(provisional bool) string {
	const counted = ` FROM standings WHERE game = $1 AND community = $2 AND season = $3
		AND wins + draws + losses > 0 AND user_id NOT IN (SELECT user_id FROM bars WHERE bars.community = $2)`
	if provisional {
		return counted + ` AND (deviation > 110 OR opponents_needed > 0)`
	}
	return counted + ` AND deviation <= 110 AND opponents_needed = 0`
}

// Ranked returns the best of a ladder's established ratings, or of its provisional ones.
func (r *Reader) Ranked(ctx context.Context, l rating.Ladder, provisional bool, limit int) ([]rating.Standing, error) {
	return collect(ctx, r, scanStanding, `SELECT `+standingColumns+ranked(provisional)+` ORDER BY rating DESC LIMIT $4`,
		l.Kind, l.Community, l.Season, limit)
}

// CountRanked counts those ratings, up to a limit.
func (r *Reader) CountRanked(ctx context.Context, l rating.Ladder, provisional bool, limit int) (n int, err error) {
	err = r.row(ctx, `SELECT COUNT(*) FROM (SELECT 1`+ranked(provisional)+` ORDER BY rating DESC LIMIT $4) listed`,
		l.Kind, l.Community, l.Season, limit).Scan(&n)
	return n, err
}

// Rename gives a person a name on every ladder and in every rival's record.
func (tx *Tx) Rename(ctx context.Context, user game.UserID, name string) error {
	if err := tx.outdatePostsNaming(ctx, user); err != nil {
		return err
	}
	if err := tx.exec(ctx, `UPDATE standings SET name = $2 WHERE user_id = $1`, user, name); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE rivals SET name = $2 WHERE opponent = $1`, user, name)
}

// AddRivalry adds a result to a person's record against one opponent.
func (tx *Tx) AddRivalry(ctx context.Context, user game.UserID, kind game.Kind, r rating.Rival) error {
	return tx.exec(ctx, `INSERT INTO rivals (user_id, game, opponent, name, wins, draws, losses)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (user_id, game, opponent)
		DO UPDATE SET name = $4, wins = rivals.wins + $5, draws = rivals.draws + $6, losses = rivals.losses + $7`,
		user, kind, r.Opponent, r.Name, r.Wins, r.Draws, r.Losses)
}

// RemoveRivalry takes a result out of a person's record against an opponent. Without an opponent, it takes it from
// one of the erased ones that has such a result, since a match does not say who they were.
func (tx *Tx) RemoveRivalry(ctx context.Context, user game.UserID, kind game.Kind, opponent game.UserID, score float64) error {
	var result rating.Record
	result.Count(score, 1)
	return tx.exec(ctx, `UPDATE rivals SET wins = wins - $4, draws = draws - $5, losses = losses - $6
		WHERE user_id = $1 AND game = $2 AND opponent = (SELECT MIN(opponent) FROM rivals WHERE user_id = $1 AND game = $2
			AND (opponent = $3 OR $3 = '' AND name = '') AND wins >= $4 AND draws >= $5 AND losses >= $6)`,
		user, kind, opponent, result.Wins, result.Draws, result.Losses)
}

// Rivals returns a person's head-to-head records, most played first; with an opponent, only that one.
func (r *Reader) Rivals(ctx context.Context, user game.UserID, kind game.Kind, opponent game.UserID, limit int) ([]rating.Rival, error) {
	const all = `SELECT opponent, name, wins, draws, losses FROM rivals WHERE user_id = $1 AND game = $2 AND wins + draws + losses > 0`
	scan := func(rows *sql.Rows, into *rating.Rival) error {
		return rows.Scan(&into.Opponent, &into.Name, &into.Wins, &into.Draws, &into.Losses)
	}
	if opponent != "" {
		return collect(ctx, r, scan, all+` AND opponent = $3`, user, kind, opponent)
	}
	return collect(ctx, r, scan, all+` ORDER BY wins + draws + losses DESC LIMIT $3`, user, kind, limit)
}

// RatingHistory returns a person's latest overall ratings, oldest first.
func (r *Reader) RatingHistory(ctx context.Context, user game.UserID, kind game.Kind, limit int) ([]float64, error) {
	ratings, err := collect(ctx, r, func(rows *sql.Rows, value *float64) error { return rows.Scan(value) },
		`SELECT rating FROM seats WHERE user_id = $1 AND game = $2 AND rating IS NOT NULL ORDER BY ended_at DESC LIMIT $3`,
		user, kind, limit)
	slices.Reverse(ratings)
	return ratings, err
}

// RatedMatches returns a person's latest rated matches of a game, latest first.
func (r *Reader) RatedMatches(ctx context.Context, user game.UserID, kind game.Kind, limit int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT match_id FROM seats WHERE user_id = $1 AND game = $2 AND rating IS NOT NULL ORDER BY ended_at DESC LIMIT $3`,
		user, kind, limit)
}
