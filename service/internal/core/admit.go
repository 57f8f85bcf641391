package core

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"kickabout/game"
	"kickabout/store"
)

var errLinkInUse = &game.Refusal{Code: "link-in-use", Class: game.Conflict}

// Repeat refuses a seat because the same wish has been granted already: by a first tap, or a first delivery.
type Repeat struct{ Match game.ID }

func (r *Repeat) Error() string { return "this was asked for before, and made " + string(r.Match) }

// Admit checks that a player may take a seat in a match. The transaction must hold their lock.
func (tx *Tx) Admit(ctx context.Context, e *game.Edit, p game.Player) error {
	if err := tx.planThread(ctx, e); err != nil || p.User == "" {
		return err
	}
	if err := tx.checkOrigin(ctx, p); err != nil {
		return err
	}
	if err := RefuseBarred(ctx, &tx.Reader, p.User, e.Community, p.Home); err != nil {
		return err
	}
	open, err := tx.CountOpen(ctx, p.User)
	if err == nil && open >= tx.core.MaxOpen {
		return game.ErrTooMany.With("Most", strconv.Itoa(tx.core.MaxOpen))
	}
	return err
}

// checkOrigin finds the match that a first tap has made, and lets a link hold only one unfinished match of its owner's.
func (tx *Tx) checkOrigin(ctx context.Context, p game.Player) error {
	if p.Origin == (game.Origin{}) {
		return nil
	}
	ids, _, err := tx.Find(ctx, OwnLive(p.User))
	for _, id := range ids {
		m, err := tx.Match(ctx, id)
		if IsDamage(err) {
			continue
		} else if err != nil {
			return err
		}
		for seat := range m.Players.Of(p.Actor()).All {
			earlier := m.Players[seat]
			sameControl := p.Origin.Control != "" && earlier.Origin.Control == p.Origin.Control && earlier.Place == p.Place
			if sameControl && m.Revive(tx.core.Library) == nil && m.Untouched(seat) {
				return &Repeat{id}
			}
			if p.Origin.Link != "" && earlier.Origin.Link == p.Origin.Link {
				return errLinkInUse
			}
		}
	}
	return err
}

// planThread notes on a new match that its server wants a thread for each.
func (tx *Tx) planThread(ctx context.Context, e *game.Edit) error {
	if e.Before != nil || e.Community == "" || e.Visibility == game.Private {
		return nil
	}
	club, err := tx.Club(ctx, e.Community)
	e.OwnRoom = club.Threads
	return err
}

// RefuseBarred returns game.ErrBarred if a user is barred in any of some communities.
func RefuseBarred(ctx context.Context, from *store.Reader, user game.UserID, communities ...game.Community) error {
	for _, community := range slices.Compact(communities) {
		if community == "" || user == "" {
			continue
		}
		if barred, err := from.Barred(ctx, community, user); err != nil || barred {
			return cmp.Or[error](err, game.ErrBarred)
		}
	}
	return nil
}
