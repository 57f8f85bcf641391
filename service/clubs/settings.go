// Package clubs is what a community's admins and moderators may do. The right is checked on every call, since a role can be taken away.
package clubs

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Clubs is for settings and moderation.
type Clubs struct{ core *core.Core }

// New returns the use cases.
func New(c *core.Core) (Clubs, Honours) { return Clubs{c}, Honours{c} }

var errOneRoleForBoth = game.Refuse("one-role-for-both")

// mostRenamed bounds the matches that a change of the rule on names is carried into.
const mostRenamed = 5000

// Change revises the settings, which only an admin may. Revise may run more than once.
func (t Clubs) Change(ctx context.Context, who access.Asker, revise func(*game.Club)) (game.Club, error) {
	return t.ChangeVetted(ctx, who, revise, func() error { return nil })
}

// SetModerators names the role that may moderate, or none.
func (t Clubs) SetModerators(ctx context.Context, who access.Asker, role string) error {
	_, err := t.Change(ctx, who, func(club *game.Club) { club.Moderators = role })
	return err
}

// ChangeVetted is Change for settings that only the chat can check, such as a room's permissions. It makes all changes or none,
// and logs each. Vet runs after every other check, and before the transaction.
func (t Clubs) ChangeVetted(ctx context.Context, who access.Asker, revise func(*game.Club), vet func() error) (game.Club, error) {
	if !who.Admin {
		return game.Club{}, access.ErrAdminsOnly
	}
	community := who.Place.Community
	stored, err := t.core.Store.Club(ctx, community)
	if err != nil {
		return stored, err
	}
	club, err := revised(stored, revise)
	if err != nil {
		return stored, err
	}
	if err := vet(); err != nil || club == stored { // a look at the settings takes no lock
		return stored, err
	}
	err = t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		before, err := tx.Club(ctx, community)
		if err != nil {
			return err
		}
		if club, err = revised(before, revise); err != nil {
			return err
		}
		for _, act := range changesBetween(before, club) {
			if err := tx.LogAct(ctx, who, act); err != nil {
				return err
			}
		}
		return saveClub(ctx, tx, community, before, club)
	})
	return club, err
}

func revised(club game.Club, revise func(*game.Club)) (game.Club, error) {
	revise(&club)
	if club.ChampionRole != "" && club.ChampionRole == club.Moderators {
		return club, errOneRoleForBoth
	}
	return club, nil
}

// saveClub also carries the change into what is waiting: held results, and the names in what is unfinished.
// The other settings are read when they are needed.
func saveClub(ctx context.Context, tx *core.Tx, community game.Community, before, club game.Club) error {
	if club.Results != before.Results {
		if err := tx.ReleaseResults(ctx, community); err != nil {
			return err
		}
	}
	if err := tx.SaveClub(ctx, community, club); err != nil || club.NoCustomNames == before.NoCustomNames {
		return err
	}
	unfinished := store.Query{Listing: store.PlayedIn, Community: community, Limit: mostRenamed}
	if err := tx.Reseat(ctx, unfinished, func(p *game.Player, latest game.Player) { p.Name = latest.Name }); err != nil {
		return err
	}
	cups, err := tx.Tournaments(ctx, community)
	if err != nil {
		return err
	}
	return tx.RefreshEntrants(ctx, cups)
}
