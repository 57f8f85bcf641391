package clubs

import (
	"context"
	"errors"

	"kickabout/game"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Crown is a role in the hands of a champion.
type Crown = store.Crown

// Crowns returns what has been given out in a community, and what should be.
func (t Honours) Crowns(ctx context.Context, community game.Community) (given, wanted Crown, err error) {
	club, clubErr := t.Settings(ctx, community)
	reign, err := t.core.Store.Reign(ctx, community)
	if err = errors.Join(clubErr, err); err != nil || club.ChampionRole == "" || reign.Tournament == "" {
		return reign.Given, Crown{}, err
	}
	champion := reign.Given.Holder // they keep it while the result is being corrected, and after the tournament is removed
	switch cup, err := t.core.Tournament(ctx, reign.Tournament); {
	case err == nil && cup.Status == game.Finished:
		champion = cup.Champion().User
	case err != nil && !errors.Is(err, game.ErrNotFound) && !core.IsDamage(err):
		return Crown{}, Crown{}, err
	}
	if champion == "" {
		return reign.Given, Crown{}, nil
	}
	return reign.Given, Crown{Role: club.ChampionRole, Holder: champion}, nil
}

// SetCrown records what has been given out.
func (t Honours) SetCrown(ctx context.Context, community game.Community, given Crown) error {
	return t.core.Update(ctx, store.ClubLock(community), func(tx *core.Tx) error { return tx.SetCrown(ctx, community, given) })
}

// AskForCrowning has a community's champion's role seen to.
func (t Honours) AskForCrowning(ctx context.Context, community game.Community) error {
	return t.core.Update(ctx, store.ClubLock(community), func(tx *core.Tx) error { return tx.AskForCrowning(ctx, community) })
}
