package core

import (
	"context"
	"strconv"

	"kickabout/game"
)

var errLinkInUse = &game.Refusal{Code: "link-in-use", Class: game.Conflict}

// Repeat refuses a seat because the same wish has been granted already: by a first tap, or a first delivery.
type Repeat struct{ Match game.ID }

func (r *Repeat) Error() string { return "this was asked for before, and made " + string(r.Match) }

// Admit checks that a player may take a seat in a match. The transaction must hold their lock.
func (tx *Tx) Admit(ctx context.Context, e *game.Edit, p game.Player) error {
	switch err := tx.ApplyHouseRules(ctx, e, p.Actor()); {
	case err == nil && p.Role == game.Guest:
		return tx.admitGuest(ctx, p)
	case err != nil || p.User == "":
		return err
	}
	if err := tx.checkOrigin(ctx, p); err != nil {
		return err
	}
	open, err := tx.CountOpen(ctx, p.User)
	if err == nil && open >= tx.core.MaxOpen {
		return game.ErrTooMany.With("Most", strconv.Itoa(tx.core.MaxOpen))
	}
	return err
}

// ApplyHouseRules is for every edit that fills a seat or starts a match, so that the bars and settings of that moment hold.
func (tx *Tx) ApplyHouseRules(ctx context.Context, e *game.Edit, asker game.Actor) error {
	if err := refuseBarredPlayers(ctx, &tx.Reader, e.Players, asker, e.Communities()...); err != nil {
		return err
	}
	return tx.planThread(ctx, e)
}

// checkOrigin finds the match that a first tap has made, and lets a link hold only one unfinished match of its owner's.
func (tx *Tx) checkOrigin(ctx context.Context, p game.Player) error {
	if p.Origin == (game.Origin{}) {
		return nil
	}
	unfinished, err := tx.Unfinished(ctx, p.User)
	for _, m := range unfinished {
		for seat := range m.Players.Of(p.Actor()).All {
			earlier := m.Players[seat]
			sameControl := p.Origin.Control != "" && earlier.Origin.Control == p.Origin.Control && earlier.Place == p.Place
			if sameControl && m.Revive(tx.core.Library) == nil && m.Untouched(seat) {
				return &Repeat{m.ID}
			}
			if p.Origin.Link != "" && earlier.Origin.Link == p.Origin.Link {
				return errLinkInUse
			}
		}
	}
	return err
}

// Unfinished returns a user's challenges and running matches that can be read, without their positions.
func (tx *Tx) Unfinished(ctx context.Context, user game.UserID) (matches []*game.Match, err error) {
	ids, _, err := tx.Find(ctx, OwnLive(user))
	for _, id := range ids {
		m, err := tx.Match(ctx, id)
		if IsDamage(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		matches = append(matches, m)
	}
	return matches, err
}

// planThread notes on a match that is new or about to start whether its server wants a thread for each.
func (tx *Tx) planThread(ctx context.Context, e *game.Edit) error {
	if e.Community == "" || e.Visibility == game.Private {
		return nil
	}
	club, err := tx.Club(ctx, e.Community)
	e.OwnRoom = club.Threads
	return err
}
