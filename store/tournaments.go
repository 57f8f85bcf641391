package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
)

// Tournament returns a tournament.
func (r *Reader) Tournament(ctx context.Context, id game.ID) (*tournament.Tournament, error) {
	var details string
	remains := &game.Match{ID: id}
	if err := r.row(ctx, `SELECT community, details FROM tournaments WHERE id = $1`, id).Scan(&remains.Community, &details); err != nil {
		return nil, err
	}
	t := &tournament.Tournament{}
	if err := cmp.Or(json.Unmarshal([]byte(details), t), t.Check()); err != nil {
		return nil, &Unreadable{Remains: remains, Cause: err.Error()}
	}
	return t, nil
}

// SaveTournament stores a tournament, and gives a new one a board.
func (tx *Tx) SaveTournament(ctx context.Context, t *tournament.Tournament) error {
	tx.noteSaved(t.ID)
	due := sql.NullInt64{Int64: t.Due.UnixMilli(), Valid: !t.Due.IsZero()}
	details, err := json.Marshal(t)
	if err == nil && t.Status == game.Finished {
		err = tx.reportChampion(ctx, t)
	}
	if err == nil {
		err = tx.exec(ctx, `INSERT INTO tournaments (id, community, status, revision, changed_at, details, due_at)
			VALUES ($1, $2, $3, $4, $5, $6, $7)
			ON CONFLICT (id) DO UPDATE SET status = $3, revision = $4, changed_at = $5, details = $6, due_at = $7`,
			t.ID, t.Place.Community, t.Status, t.Revision, time.Now().UnixMilli(), string(details), due)
	}
	if err == nil {
		err = tx.outdatePanel(ctx, t.Place.Community)
	}
	if err == nil && t.Revision == 1 {
		err = tx.addBoard(ctx, t.ID, t.Place.Room)
	}
	return err
}

// Tournaments returns a community's unfinished tournaments.
func (r *Reader) Tournaments(ctx context.Context, community game.Community) ([]game.ID, error) {
	return r.ids(ctx, `SELECT id FROM tournaments WHERE community = $1 AND status IN ('open', 'running') ORDER BY id`, community)
}

// TournamentsOf returns the unfinished tournaments that name a person.
func (r *Reader) TournamentsOf(ctx context.Context, user game.UserID) ([]game.ID, error) {
	return r.ids(ctx, `SELECT id FROM tournaments WHERE status IN ('open', 'running') AND details LIKE $1`, naming(user))
}

func naming(user game.UserID) string { return `%"` + string(user) + `"%` }

// ClaimDueTournaments is ClaimDue for tournaments, on the wall clock.
func (s *Store) ClaimDueTournaments(ctx context.Context, now, lease time.Time, limit int) ([]game.ID, error) {
	return s.claimDue(ctx, "tournaments", now.UnixMilli(), lease.UnixMilli(), limit)
}

// ReopenBoard gives a tournament that was over a board again, unless it has one. Its room has been told of the champion up to a revision.
func (tx *Tx) ReopenBoard(ctx context.Context, t *tournament.Tournament, told int) error {
	return tx.exec(ctx, `INSERT INTO boards (subject, room, noticed) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, t.ID, t.Place.Room, told)
}
