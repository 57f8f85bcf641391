package store

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"kickabout/game"
)

// Tournament implements game.Reader.
func (s *session) Tournament(ctx context.Context, id game.ID) (*game.Tournament, error) {
	var details string
	remains := &game.Match{ID: id}
	if err := s.row(ctx, `SELECT community, details FROM tournaments WHERE id = $1`, id).Scan(&remains.Community, &details); err != nil {
		return nil, err
	}
	t := &game.Tournament{}
	if err := cmp.Or(json.Unmarshal([]byte(details), t), t.Check()); err != nil {
		return nil, &game.Unreadable{Remains: remains, Cause: err.Error()}
	}
	return t, nil
}

// SaveTournament implements game.Tx.
func (s *session) SaveTournament(ctx context.Context, t *game.Tournament) error {
	s.noteSaved(t.ID)
	details, err := json.Marshal(t)
	if err == nil {
		err = s.exec(ctx, `INSERT INTO tournaments (id, community, status, revision, changed_at, details)
			VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET status = $3, revision = $4, changed_at = $5, details = $6`,
			t.ID, t.Place.Community, t.Status, t.Revision, time.Now().UnixMilli(), string(details))
	}
	if err == nil && t.Revision == 1 {
		err = s.addBoard(ctx, t.ID, t.Place.Room)
	}
	return err
}

// Tournaments implements game.Store.
func (s *session) Tournaments(ctx context.Context, community game.Community) ([]game.ID, error) {
	return s.ids(ctx, `SELECT id FROM tournaments WHERE community = $1 AND status IN ('open', 'running') ORDER BY id`, community)
}
