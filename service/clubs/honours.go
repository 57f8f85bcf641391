package clubs

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Honours is for the bot's own errands: posting results, and handing the champion's role on.
type Honours struct{ core *core.Core }

type (
	// Errand is a result to post, or a role to see to.
	Errand = store.Errand
	// Crown is a role in the hands of a champion.
	Crown = store.Crown
)

// Settings returns a community's.
func (t Honours) Settings(ctx context.Context, community game.Community) (game.Club, error) {
	return t.core.Store.Club(ctx, community)
}

// NoteRefusal records whether a results room has refused the latest post, for the admins to see.
func (t Honours) NoteRefusal(ctx context.Context, community game.Community, results game.ResultsRoom, refused bool) error {
	if results.Refused == refused {
		return nil
	}
	return t.core.Update(ctx, store.ClubLock(community), func(tx *core.Tx) error {
		_, err := saveClub(ctx, tx, community, func(club *game.Club) {
			if club.Results.Room == results.Room {
				club.Results.Refused = refused
			}
		})
		return err
	})
}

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

// RunErrand runs one that is due, if there is one, in one process at a time. If it fails, it is run again after the wait that it names.
func (t Honours) RunErrand(ctx context.Context, lease time.Duration, run func(Errand) (retry time.Duration)) (found bool, err error) {
	now := time.Now()
	e, err := t.core.Store.ClaimErrand(ctx, now, now.Add(lease))
	if err != nil || e.ID == "" {
		return false, err
	}
	if retry := run(e); retry > 0 {
		return true, t.core.Store.PostponeErrand(ctx, e, time.Now().Add(retry))
	}
	return true, t.core.Store.FinishErrand(ctx, e)
}
