// Package cups runs tournaments.
package cups

import (
	"context"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Cups is what a community's members do with its tournaments.
type Cups struct{ core *core.Core }

// New returns the use cases.
func New(c *core.Core) Cups { return Cups{c} }

// Get returns a tournament of the asker's community, or the one that their link's match belongs to.
func (t Cups) Get(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	cup, err := t.core.Tournament(ctx, id)
	if err != nil {
		return nil, core.Explain(err)
	}
	if err := t.checkSight(ctx, who, cup); err != nil {
		return nil, err
	}
	return viewOf(ctx, &t.core.Store.Reader, who, cup)
}

// viewOf returns the asker's view. A bar ends a host's or a moderator's right to manage, but never an admin's.
func viewOf(ctx context.Context, from *store.Reader, who access.Asker, cup *tournament.Tournament) (*access.Cup, error) {
	club, err := from.Club(ctx, who.Place.Community)
	if err != nil {
		return nil, err
	}
	view := who.Cup(cup, club)
	if view.Managed && !who.Admin {
		barred, err := from.Barred(ctx, cup.Place.Community, who.User)
		if err != nil {
			return nil, err
		}
		view.Managed = !barred
	}
	return view, nil
}

func (t Cups) checkSight(ctx context.Context, who access.Asker, cup *tournament.Tournament) error {
	if who.Pass.Match != "" {
		if m, err := t.core.Match(ctx, who.Pass.Match); err != nil || m.Tournament == cup.ID {
			return core.Explain(err)
		}
	} else if cup.Place.Community == who.Place.Community {
		return nil
	}
	return game.ErrNotFound
}

// Nearby lists the unfinished tournaments of the asker's community.
func (t Cups) Nearby(ctx context.Context, who access.Asker) ([]*tournament.Tournament, error) {
	cups, _, err := t.core.CupsIn(ctx, who.Place.Community)
	return cups, err
}

// change revises a tournament of the asker's community in one transaction. Then runs in it too, once the tournament is saved.
func (t Cups) change(ctx context.Context, who access.Asker, id game.ID, lock store.Lock, revise, then step) (view *access.Cup, err error) {
	err = t.core.Update(ctx, lock, func(tx *core.Tx) error {
		_, err := tx.ReviseCup(ctx, id, func(cup *tournament.Tournament) (err error) {
			if who.Account() == "" || cup.Place.Community != who.Place.Community {
				return game.ErrNotFound
			}
			if view, err = viewOf(ctx, &tx.Reader, who, cup); err != nil {
				return err
			}
			return revise(tx, view)
		})
		if err != nil || then == nil {
			return err
		}
		return then(tx, view)
	})
	if err != nil {
		return nil, core.Explain(err)
	}
	return view, nil
}

// step is a part of a transaction on a tournament.
type step func(*core.Tx, *access.Cup) error

// unfinished refuses a step once the tournament is over.
func unfinished(next step) step {
	return func(tx *core.Tx, cup *access.Cup) error {
		if cup.Status.Over() {
			return game.ErrOver
		}
		return next(tx, cup)
	}
}

// SignUp enters the asker, and checks them in if that is open.
func (t Cups) SignUp(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	who.OnPage = false // their matches are played in the tournament's room
	p, err := t.core.Player(ctx, who)
	if err != nil {
		return nil, err
	}
	return t.change(ctx, who, id, store.SubjectLock(id), unfinished(func(tx *core.Tx, cup *access.Cup) error {
		if err := core.RefuseBarred(ctx, &tx.Reader, who.User, cup.Place.Community); err != nil {
			return err
		}
		return cup.SignUp(p)
	}), nil)
}

// LeaveSignUp is SignOff for someone who has not been asked first. It refuses if the tournament has started meanwhile,
// but for an arena, where leaving costs nothing.
func (t Cups) LeaveSignUp(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	return t.change(ctx, who, id, store.SubjectLock(id), unfinished(func(_ *core.Tx, cup *access.Cup) error {
		if cup.Status == game.Running && cup.Plays(who.User) && cup.Format != tournament.Arena {
			return game.ErrStarted
		}
		return cup.SignOff(who.User)
	}), nil)
}

// SignOff takes the asker off the list, or after the start out of further pairings.
// In a knockout they resign their match; elsewhere they may play it out.
func (t Cups) SignOff(ctx context.Context, who access.Asker, id game.ID) (*access.Cup, error) {
	signOff := unfinished(func(_ *core.Tx, cup *access.Cup) error { return cup.SignOff(who.User) })
	return t.change(ctx, who, id, store.Everything, signOff, func(tx *core.Tx, cup *access.Cup) (err error) {
		playing := cup.MatchesOf(who.User)
		if !cup.IsKnockout() || playing == nil {
			return nil
		}
		if err := tx.Change(ctx, playing[0], func(e *game.Edit) error { return e.Resign(who.Actor, game.Nobody) }); err != nil {
			return err
		}
		cup.Tournament, err = tx.Tournament(ctx, id)
		return err
	})
}
