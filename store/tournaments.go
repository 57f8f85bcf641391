package store

import (
	"context"
	"encoding/json"
	"time"

	"kickabout/game"
)

// Tournament implements game.Reader.
func (s *session) Tournament(ctx context.Context, id game.ID) (*game.Tournament, error) {
	details, err := s.optional(ctx, string(id), `SELECT details FROM tournaments WHERE id = $1`, id)
	if err != nil {
		return nil, err
	}
	if details == "" {
		return nil, game.ErrNotFound
	}
	t := &game.Tournament{}
	return t, json.Unmarshal([]byte(details), t)
}

// SaveTournament implements game.Tx.
func (s *session) SaveTournament(ctx context.Context, t *game.Tournament) error {
	details, err := json.Marshal(t)
	if err == nil {
		err = s.exec(ctx, `INSERT INTO tournaments VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (id) DO UPDATE SET status = $3, revision = $4, changed_at = $5, details = $6`,
			t.ID, t.Place.Community, t.Status, t.Revision, time.Now().UnixMilli(), string(details))
	}
	if err == nil && t.Revision == 1 {
		err = s.addBoard(ctx, t.ID, t.Place.Room)
	}
	return err
}

// Tournaments implements game.Store.
func (s *Store) Tournaments(ctx context.Context, community game.Community) ([]game.ID, error) {
	return s.ids(ctx, `SELECT id FROM tournaments WHERE community = $1 AND status IN ('open', 'running') ORDER BY id`, community)
}
