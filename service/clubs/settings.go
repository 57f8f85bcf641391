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
	return t.change(ctx, who, "", nil, revise)
}

// SetModerators names the role that may moderate, or none.
func (t Clubs) SetModerators(ctx context.Context, who access.Asker, role string) error {
	_, err := t.change(ctx, who, "moderators", nil, func(club *game.Club) { club.Moderators = role })
	return err
}

// SetResults names the room for results, or none, if vet has found that the bot can post there.
func (t Clubs) SetResults(ctx context.Context, who access.Asker, results game.ResultsRoom, vet func() error) error {
	_, err := t.change(ctx, who, "results", vet, func(club *game.Club) { club.Results = results })
	return err
}

// SetChampionRole names the champion's role, or none, if vet has found that it carries no permissions.
func (t Clubs) SetChampionRole(ctx context.Context, who access.Asker, role string, vet func() error) error {
	_, err := t.change(ctx, who, "champion", vet, func(club *game.Club) { club.ChampionRole = role })
	return err
}

// change logs the act, if it has a name. Vet asks the chat, so it runs after the check of the asker and before the transaction.
func (t Clubs) change(ctx context.Context, who access.Asker, act string, vet func() error, revise func(*game.Club)) (game.Club, error) {
	if !who.Admin {
		return game.Club{}, access.ErrAdminsOnly
	}
	if vet != nil {
		if err := vet(); err != nil {
			return game.Club{}, err
		}
	}
	stored, err := t.core.Store.Club(ctx, who.Place.Community)
	club := stored
	revise(&club)
	if err != nil || club == stored && act == "" { // a look at the settings takes no lock
		return stored, err
	}
	err = t.core.Update(ctx, store.Everything, func(tx *core.Tx) (err error) {
		if club, err = saveClub(ctx, tx, who.Place.Community, revise); err != nil || act == "" {
			return err
		}
		return tx.LogAct(ctx, who, Act{Kind: act})
	})
	return club, err
}

// saveClub also carries the rule on names into what is unfinished in the community.
func saveClub(ctx context.Context, tx *core.Tx, community game.Community, revise func(*game.Club)) (game.Club, error) {
	before, err := tx.Club(ctx, community)
	if err != nil {
		return before, err
	}
	club := before
	revise(&club)
	if club.ChampionRole != "" && club.ChampionRole == club.Moderators {
		return before, errOneRoleForBoth
	}
	if err := tx.SaveClub(ctx, community, club); err != nil || club.NoCustomNames == before.NoCustomNames {
		return club, err
	}
	unfinished := store.Query{Listing: store.Managed, Community: community, Limit: mostRenamed}
	if err := tx.Reseat(ctx, unfinished, func(p *game.Player, latest game.Player) { p.Name = latest.Name }); err != nil {
		return before, err
	}
	cups, err := tx.Tournaments(ctx, community)
	if err != nil {
		return before, err
	}
	return club, tx.RefreshEntrants(ctx, cups)
}
