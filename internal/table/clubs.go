package table

import (
	"context"
	"errors"

	"kickabout/game"
)

// Clubs is what a community's admins may do. The right is checked on every call, since a role can be taken away.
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

// Unfinished lists the tournaments, and up to limit matches, private ones too.
func (t Clubs) Unfinished(ctx context.Context, who Asker, limit int) (all Unfinished, err error) {
	if !who.Admin {
		return all, ErrAdminsOnly
	}
	ids, err := t.service.Store.Tournaments(ctx, who.Place.Community)
	if err != nil {
		return all, err
	}
	for _, id := range ids {
		cup, err := t.service.Tournament(ctx, id)
		if _, damaged := errors.AsType[*game.Unreadable](err); damaged {
			all.SetAside = append(all.SetAside, id)
		} else if err != nil {
			return all, err
		} else {
			all.Cups = append(all.Cups, cup)
		}
	}
	page, err := t.service.Page(ctx, game.Query{Shelf: game.Managed, Community: who.Place.Community, Limit: limit})
	all.Matches, all.SetAside = t.views(who, page.Matches), append(all.SetAside, page.SetAside...)
	return all, err
}

// Cancel calls off a match or a tournament, or removes a damaged one.
func (t Clubs) Cancel(ctx context.Context, who Asker, id game.ID) (err error) {
	switch {
	case !who.Admin:
		err = ErrAdminsOnly
	case id.IsTournament():
		_, err = t.service.CancelTournament(ctx, id, who.Place.Community, who.User, true)
	default:
		_, err = t.service.Cancel(ctx, id, who.Place.Community)
	}
	return err
}
