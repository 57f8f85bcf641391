package table

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/store"
)

// Honours is for a community's results room and its champion's role.
type Honours struct{ *core }

type (
	// Errand is a result to post, or a role to see to.
	Errand = store.Errand
	// Crown is a role in the hands of a champion.
	Crown = store.Crown
)

var errOneRoleForBoth = game.Refuse("one-role-for-both")

// SetResults names the room for results, or none.
func (t Honours) SetResults(ctx context.Context, who Asker, results game.ResultsRoom) error {
	_, err := Clubs(t).Change(ctx, who, func(club *game.Club) { club.Results = results })
	return t.logged(ctx, who, Act{Kind: "results"}, err)
}

// SetRole names the champion's role, or none. The front end has made sure that it carries no permissions there.
func (t Honours) SetRole(ctx context.Context, who Asker, role string) error {
	err := t.changeRoles(ctx, who, func(club *game.Club) { club.ChampionRole = role })
	return t.logged(ctx, who, Act{Kind: "champion"}, err)
}

// changeRoles refuses a change that would make a champion a moderator.
func (c *core) changeRoles(ctx context.Context, who Asker, revise func(*game.Club)) error {
	var refusal error
	_, err := Clubs{c}.Change(ctx, who, func(club *game.Club) {
		before := *club
		if revise(club); club.ChampionRole != "" && club.ChampionRole == club.Moderators {
			*club, refusal = before, errOneRoleForBoth
		}
	})
	return errors.Join(err, refusal)
}

// Settings returns a community's.
func (t Honours) Settings(ctx context.Context, community game.Community) (game.Club, error) {
	return t.service.Store.Club(ctx, community)
}

// NoteRefusal records whether a results room has refused the latest post, for the admins to see.
func (t Honours) NoteRefusal(ctx context.Context, community game.Community, results game.ResultsRoom, refused bool) error {
	if results.Refused == refused {
		return nil
	}
	_, err := t.service.ChangeClub(ctx, community, func(club *game.Club) {
		if club.Results.Room == results.Room {
			club.Results.Refused = refused
		}
	})
	return err
}

// Crowns returns what has been given out in a community, and what should be.
func (t Honours) Crowns(ctx context.Context, community game.Community) (given, wanted Crown, err error) {
	club, clubErr := t.Settings(ctx, community)
	reign, err := t.db.Reign(ctx, community)
	if err = errors.Join(clubErr, err); err != nil || club.ChampionRole == "" || reign.Tournament == "" {
		return reign.Given, Crown{}, err
	}
	champion := reign.Given.Holder // until it is decided again, and once it is past its retention
	switch cup, err := unlessDamaged(t.service.Tournament(ctx, reign.Tournament)); {
	case err == nil && cup.Status == game.Finished:
		champion = cup.Champion().User
	case err != nil && !errors.Is(err, game.ErrNotFound) && !errors.Is(err, ErrDamaged):
		return Crown{}, Crown{}, err
	}
	if champion == "" {
		return reign.Given, Crown{}, nil
	}
	return reign.Given, Crown{Role: club.ChampionRole, Holder: champion}, nil
}

// SetCrown records what has been given out.
func (t Honours) SetCrown(ctx context.Context, community game.Community, given Crown) error {
	return t.db.SetCrown(ctx, community, given)
}

// AskForCrowning has a community's champion's role seen to.
func (t Honours) AskForCrowning(ctx context.Context, community game.Community) error {
	return t.db.AskForCrowning(ctx, community)
}

// RunErrand runs one that is due, if there is one, in one process at a time. If it fails, it is run again after the wait that it names.
func (t Honours) RunErrand(ctx context.Context, lease time.Duration, run func(Errand) (retry time.Duration)) (found bool, err error) {
	now := time.Now()
	e, err := t.db.ClaimErrand(ctx, now, now.Add(lease))
	if err != nil || e.ID == "" {
		return false, err
	}
	if retry := run(e); retry > 0 {
		return true, t.db.PostponeErrand(ctx, e, time.Now().Add(retry))
	}
	return true, t.db.FinishErrand(ctx, e)
}
