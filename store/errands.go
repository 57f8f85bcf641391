package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Errand is something that the bot owes a community. It is stored with its cause, so that no crash loses it.
type Errand struct {
	// ID is the match or the tournament whose result is to be posted, unless it is about the crown.
	ID        game.ID
	Community game.Community
	serial    int64
}

func crownErrand(community game.Community) game.ID { return game.ID("crown-" + community) }

// AboutCrown reports that it is to see to the champion's role.
func (e Errand) AboutCrown() bool { return e.ID == crownErrand(e.Community) }

// addErrand leaves the claim on one that is under way, so that two processes never run it at once.
func (tx *Tx) addErrand(ctx context.Context, e Errand) error {
	return tx.exec(ctx, `INSERT INTO errands (id, community, serial, due_at) VALUES ($1, $2, 1, $3)
		ON CONFLICT (id) DO UPDATE SET serial = errands.serial + 1`, e.ID, e.Community, time.Now().UnixMilli())
}

// reportMatch is for a match that has just finished.
func (tx *Tx) reportMatch(ctx context.Context, m *game.Match) error {
	if m.Community == "" || m.Visibility == game.Private || m.Players.Solo() {
		return nil
	}
	club, _ := tx.Club(ctx, m.Community) // damaged settings must not cost a move
	if club.Results.Room == "" {
		return nil
	}
	return tx.addErrand(ctx, Errand{ID: m.ID, Community: m.Community})
}

// ClaimErrand takes the errand that has waited longest, and hides it from other callers until lease. Without one its ID is "".
func (s *Store) ClaimErrand(ctx context.Context, now, lease time.Time) (Errand, error) {
	ids, err := s.claimDue(ctx, "errands", now.UnixMilli(), lease.UnixMilli(), 1)
	if len(ids) == 0 {
		return Errand{}, err
	}
	scan := func(rows *sql.Rows, e *Errand) error { return rows.Scan(&e.ID, &e.Community, &e.serial) }
	claimed, err := collect(ctx, &s.Reader, scan, `SELECT id, community, serial FROM errands WHERE id = $1`, ids[0])
	if len(claimed) == 0 {
		return Errand{}, err
	}
	return claimed[0], err
}

// FinishErrand removes an errand, or makes it due if it has been asked for again since it was claimed.
func (s *Store) FinishErrand(ctx context.Context, e Errand) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		if err := tx.exec(ctx, `DELETE FROM errands WHERE id = $1 AND serial = $2`, e.ID, e.serial); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE errands SET due_at = 0 WHERE id = $1`, e.ID)
	})
}

// PostponeErrand gives a claimed errand back, to be run at a time.
func (s *Store) PostponeErrand(ctx context.Context, e Errand, until time.Time) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `UPDATE errands SET due_at = $2 WHERE id = $1`, e.ID, until.UnixMilli())
	})
}
