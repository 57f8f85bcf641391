package store

import (
	"context"
	"database/sql"
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
)

// Crown is a role in the hands of a champion. The zero value is none.
type Crown struct {
	Role   string
	Holder game.UserID
}

// Reign is a community's latest tournament with a champion, and what the bot has given out.
type Reign struct {
	Tournament game.ID
	Given      Crown
}

// reportChampion is for a finished tournament that is being saved.
func (tx *Tx) reportChampion(ctx context.Context, t *tournament.Tournament) (err error) {
	community, news := t.Place.Community, t.Crowned == t.Revision
	club, _ := tx.Club(ctx, community) // damaged settings must not cost a move
	if news && t.HasChampion() {
		err = tx.claimReign(ctx, t)
	}
	if err == nil && club.ChampionRole != "" {
		err = tx.AskForCrowning(ctx, community)
	}
	if err == nil && club.Results.Room != "" && news {
		err = tx.addErrand(ctx, Errand{ID: t.ID, Community: community})
	}
	return err
}

// claimReign goes by when tournaments first finished, so a correction never makes one the latest.
func (tx *Tx) claimReign(ctx context.Context, t *tournament.Tournament) error {
	if t.Ended.IsZero() { // it finished before that was stored, and has had its turn
		return nil
	}
	return tx.exec(ctx, `INSERT INTO crowns (community, tournament, ended_at) VALUES ($1, $2, $3)
		ON CONFLICT (community) DO UPDATE SET tournament = $2, ended_at = $3 WHERE crowns.ended_at <= $3`,
		t.Place.Community, t.ID, t.Ended.UnixMilli())
}

// uncrown has a person's roles taken away. Their ID stays until then, since Discord needs it for that.
func (tx *Tx) uncrown(ctx context.Context, user game.UserID) error {
	communities, err := tx.ids(ctx, `UPDATE crowns SET tournament = '' WHERE holder = $1 AND holder <> '' RETURNING community`, user)
	for i := 0; i < len(communities) && err == nil; i++ {
		err = tx.AskForCrowning(ctx, game.Community(communities[i]))
	}
	return err
}

// Reign returns the zero value for a community that has had no champion.
func (r *Reader) Reign(ctx context.Context, community game.Community) (Reign, error) {
	scan := func(rows *sql.Rows, into *Reign) error {
		return rows.Scan(&into.Tournament, &into.Given.Role, &into.Given.Holder)
	}
	found, err := collect(ctx, r, scan, `SELECT tournament, role, holder FROM crowns WHERE community = $1`, community)
	if len(found) == 0 {
		return Reign{}, err
	}
	return found[0], err
}

// SetCrown records what the bot has given out.
func (tx *Tx) SetCrown(ctx context.Context, community game.Community, given Crown) error {
	latest, err := tx.ids(ctx, `UPDATE crowns SET role = $2, holder = $3 WHERE community = $1 RETURNING tournament`,
		community, given.Role, given.Holder)
	tx.erased = tx.erased || slices.Contains(latest, "") // that was the last trace of an erased champion
	return err
}

// AskForCrowning adds the errand to see to a community's champion's role.
func (tx *Tx) AskForCrowning(ctx context.Context, community game.Community) error {
	return tx.addErrand(ctx, Errand{ID: crownErrand(community), Community: community})
}
