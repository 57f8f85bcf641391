package store

import (
	"context"
	"database/sql"
	"slices"

	"kickabout/game"
)

// Crown is a role in the hands of a champion. The zero value is none.
type Crown struct {
	Role   string
	Holder game.UserID
}

// Reign is a community's latest finished tournament, and what the bot has given out.
type Reign struct {
	Tournament game.ID
	Given      Crown
}

// reportChampion is for a finished tournament, before it is saved. A correction does not make it the latest.
func (s *session) reportChampion(ctx context.Context, t *game.Tournament) error {
	community := t.Place.Community
	club, _ := s.Club(ctx, community) // damaged settings must not cost a move
	err := s.exec(ctx, `INSERT INTO crowns (community, tournament)
		SELECT community, id FROM tournaments WHERE id = $1 AND status <> 'finished'
		ON CONFLICT (community) DO UPDATE SET tournament = excluded.tournament`, t.ID)
	if err == nil && club.ChampionRole != "" {
		err = s.addErrand(ctx, crownErrand(community))
	}
	if err == nil && club.Results.Room != "" && t.Crowned == t.Revision {
		err = s.addErrand(ctx, Errand{ID: t.ID, Community: community})
	}
	return err
}

// uncrown has a person's roles taken away. Their ID stays until then, since Discord needs it for that.
func (s *session) uncrown(ctx context.Context, user game.UserID) error {
	communities, err := s.ids(ctx, `UPDATE crowns SET tournament = '' WHERE holder = $1 AND holder <> '' RETURNING community`, user)
	for i := 0; i < len(communities) && err == nil; i++ {
		err = s.addErrand(ctx, crownErrand(game.Community(communities[i])))
	}
	return err
}

// Reign returns the zero value for a community in which no tournament has finished.
func (s *Store) Reign(ctx context.Context, community game.Community) (Reign, error) {
	scan := func(rows *sql.Rows, r *Reign) error { return rows.Scan(&r.Tournament, &r.Given.Role, &r.Given.Holder) }
	found, err := collect(ctx, &s.session, scan, `SELECT tournament, role, holder FROM crowns WHERE community = $1`, community)
	if len(found) == 0 {
		return Reign{}, err
	}
	return found[0], err
}

// SetCrown records what the bot has given out.
func (s *Store) SetCrown(ctx context.Context, community game.Community, given Crown) error {
	var latest []game.ID
	err := s.backend.update(ctx, func(tx *session) (err error) {
		latest, err = tx.ids(ctx, `UPDATE crowns SET role = $2, holder = $3 WHERE community = $1 RETURNING tournament`,
			community, given.Role, given.Holder)
		return err
	})
	if slices.Contains(latest, "") { // that was the last trace of someone who is erased
		s.Scrub()
	}
	return err
}

// AskForCrowning adds the errand to see to a community's champion's role.
func (s *Store) AskForCrowning(ctx context.Context, community game.Community) error {
	return s.backend.update(ctx, func(tx *session) error { return tx.addErrand(ctx, crownErrand(community)) })
}
