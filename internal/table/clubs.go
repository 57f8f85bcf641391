package table

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
)

// Clubs is what a community's admins and moderators may do. The right is checked on every call, since a role can be taken away.
type Clubs struct{ *core }

// Unfinished is all that is going on in a community.
type Unfinished struct {
	Cups    []*game.Tournament
	Matches []*View
	// SetAside holds the matches and tournaments that cannot be read.
	SetAside []game.ID
}

// Change revises the settings. Revise may run more than once.
func (t Clubs) Change(ctx context.Context, who Asker, revise func(*game.Club)) (game.Club, error) {
	if !who.Admin {
		return game.Club{}, ErrAdminsOnly
	}
	return t.service.ChangeClub(ctx, who.Place.Community, revise)
}

// Unfinished lists the tournaments, and up to limit matches. A private match is there only if it is damaged, and then without names.
func (t Clubs) Unfinished(ctx context.Context, who Asker, limit int) (all Unfinished, err error) {
	if who = t.vouched(ctx, who); !who.Admin {
		return all, ErrAdminsOnly
	}
	if all.Cups, all.SetAside, err = t.cupsIn(ctx, who.Place.Community); err != nil {
		return all, err
	}
	page, err := t.service.Page(ctx, game.Query{Shelf: game.Managed, Community: who.Place.Community, Limit: limit})
	listed := slices.DeleteFunc(page.Matches, func(m *game.Match) bool { return m.Visibility == game.Private })
	all.Matches, all.SetAside = t.views(who, listed), append(all.SetAside, page.SetAside...)
	return all, err
}

// Target is what an admin is about to act on. With neither set it is damaged.
type Target struct {
	Cup *game.Tournament
	// Match has no players if it is private.
	Match *game.Match
}

// ToCancel returns what Cancel would call off, so that a question can name it.
func (t Clubs) ToCancel(ctx context.Context, who Asker, id game.ID) (Target, error) {
	target, err := t.target(ctx, who, id)
	if target.Cup != nil && target.Cup.Status.Over() || target.Match != nil && target.Match.Status.Over() {
		return Target{}, game.ErrOver
	}
	return target, err
}

// ToVoid is the same for Void.
func (t Clubs) ToVoid(ctx context.Context, who Asker, id game.ID) (Target, error) {
	target, err := t.target(ctx, who, id)
	if err == nil && (target.Match == nil || target.Match.Rated == nil) {
		return Target{}, game.ErrNotRated
	}
	return target, err
}

func (t Clubs) target(ctx context.Context, who Asker, id game.ID) (target Target, err error) {
	if who = t.vouched(ctx, who); !who.Admin {
		return target, ErrAdminsOnly
	}
	var community game.Community
	if id.IsTournament() {
		target.Cup, err = t.service.Tournament(ctx, id)
	} else {
		target.Match, err = t.service.Match(ctx, id)
	}
	switch damage, damaged := errors.AsType[*game.Unreadable](err); {
	case damaged:
		community = damage.Remains.Community
	case err != nil:
		return Target{}, err
	case target.Cup != nil:
		community = target.Cup.Place.Community
	default:
		community, target.Match = target.Match.Community, redact(target.Match, 0)
		if target.Match.Visibility == game.Private {
			target.Match.Players = nil
		}
	}
	if community != who.Place.Community {
		return Target{}, game.ErrNotFound
	}
	return target, nil
}

// Rated lists those of the latest so many results that have changed ratings.
func (t Clubs) Rated(ctx context.Context, who Asker, limit int) ([]*View, error) {
	if who = t.vouched(ctx, who); !who.Admin {
		return nil, ErrAdminsOnly
	}
	matches, _, err := t.service.List(ctx, game.Query{Shelf: game.Results, Community: who.Place.Community, Limit: limit})
	return t.views(who, slices.DeleteFunc(matches, func(m *game.Match) bool { return !m.IsRated() })), err
}

// Void takes back what a match did to ratings and records.
func (t Clubs) Void(ctx context.Context, who Asker, id game.ID) error {
	if who = t.vouched(ctx, who); !who.Admin {
		return ErrAdminsOnly
	}
	_, err := unlessDamaged(t.service.Void(ctx, id, who.Place.Community))
	return t.logged(ctx, who, Act{Kind: "void", Subject: id}, err)
}

// SetBarred keeps a member from playing in the community and drops them from its tournaments, or lifts that.
func (t Clubs) SetBarred(ctx context.Context, who Asker, member game.UserID, barred bool) error {
	if who = t.vouched(ctx, who); !who.Admin {
		return ErrAdminsOnly
	}
	act := Act{Kind: "unbar", Member: member}
	if barred {
		act.Kind = "bar"
	}
	if err := t.logged(ctx, who, act, t.db.SetBarred(ctx, who.Place.Community, member, barred)); err != nil || !barred {
		return err
	}
	cups, _, err := t.cupsIn(ctx, who.Place.Community)
	for _, cup := range cups {
		if !cup.Plays(member) {
			continue
		}
		if _, err := t.service.DropEntrant(ctx, cup.ID, who.organiser(), member); err != nil && !errors.Is(err, game.ErrOver) {
			return err
		}
	}
	return err
}

// Bars lists some of those who are barred.
func (t Clubs) Bars(ctx context.Context, who Asker, limit int) ([]game.UserID, error) {
	if who = t.vouched(ctx, who); !who.Admin {
		return nil, ErrAdminsOnly
	}
	return t.db.Bars(ctx, who.Place.Community, limit)
}

// Cancel calls off a match or a tournament, or removes a damaged one.
func (t Clubs) Cancel(ctx context.Context, who Asker, id game.ID) (err error) {
	switch {
	case !t.vouched(ctx, who).Admin:
		err = ErrAdminsOnly
	case id.IsTournament():
		_, err = t.service.CancelTournament(ctx, id, who.Place.Community, who.User, true)
	default:
		_, err = t.service.Cancel(ctx, id, who.Place.Community)
	}
	return t.logged(ctx, who, Act{Kind: "cancel", Subject: id}, err)
}
