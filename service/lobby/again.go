package lobby

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Rematch offers the same match again with the seats moved round, or accepts that offer.
func (t Lobby) Rematch(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	p, err := t.player(ctx, who)
	if err != nil {
		return nil, err
	}
	if err := t.core.Storage.Check(who); err != nil {
		return nil, err
	}
	var offer *game.Edit
	var standing game.ID
	old, err := t.core.Act(ctx, who, id, func(e *core.Edit) (err error) {
		offer, p = nil, keepSeat(who, p, e.Match)
		if err := e.CheckRematch(who.Actor); err != nil {
			return err
		}
		var last *game.Match
		if standing, last, err = t.followRematches(ctx, e.Match); err != nil || standing != "" {
			return cmp.Or(err, game.ErrUnchanged)
		}
		if offer, err = t.proposeRematch(ctx, e.Match, p); err != nil {
			return err
		}
		e.LinkRematch(offer.ID)
		e.Also = func(tx *core.Tx) error {
			if err := t.admitHost(ctx, tx, who, offer); err != nil {
				return err
			}
			if err := linkFrom(ctx, tx, last, e.Match); err != nil {
				return err
			}
			return tx.Save(ctx, offer)
		}
		return nil
	})
	switch {
	case offer != nil:
		t.core.Storage.Charge(who, nil, offer.Match)
		return t.seated(ctx, who, offer.Match, err)
	case err != nil:
		return nil, err
	}
	return t.acceptRematch(ctx, who, old.Match, standing, p)
}

// rematchesFollowed bounds the way from an old match to the latest between its players.
const rematchesFollowed = 50

// followRematches goes from a match through its rematches that are over, since each player may be looking at any of them.
// It returns the one that is still on, or else the last.
func (t Lobby) followRematches(ctx context.Context, from *game.Match) (standing game.ID, last *game.Match, _ error) {
	if from.Outcome.Reason == game.Paired {
		return from.Rematch, from, nil
	}
	last = from
	for i := 0; i < rematchesFollowed && last.Rematch != ""; i++ {
		switch next, err := t.core.Match(ctx, last.Rematch); {
		case errors.Is(err, game.ErrNotFound):
			return "", last, nil
		case err != nil:
			return "", nil, core.Explain(err)
		case !next.Status.Over():
			return next.ID, last, nil
		case !samePeople(from, next):
			return "", last, nil
		default:
			last = next
		}
	}
	return "", last, nil
}

func samePeople(a, b *game.Match) bool {
	return len(a.Players) == len(b.Players) && !slices.ContainsFunc(b.Players, func(p game.Player) bool {
		return p.Actor() != (game.Actor{}) && a.Players.Of(p.Actor()) == 0
	})
}

// linkFrom has the last of a row of rematches lead to the same offer as an earlier one, unless it has got its own meanwhile.
func linkFrom(ctx context.Context, tx *core.Tx, last, earlier *game.Match) error {
	if last.ID == earlier.ID {
		return nil
	}
	return tx.Change(ctx, last.ID, func(e *game.Edit) error {
		if e.Rematch != last.Rematch {
			return store.ErrOutdated
		}
		e.LinkRematch(earlier.Rematch)
		return nil
	})
}

func (t Lobby) proposeRematch(ctx context.Context, old *game.Match, host game.Player) (_ *game.Edit, err error) {
	p := old.Rematching(host)
	if p.Players, err = core.LineUpWithSettings(ctx, &t.core.Store.Reader, p.Players, host.Place.Community); err != nil {
		return nil, err
	}
	return game.Propose(p, t.core.Library, t.core.Clock.Now())
}

// acceptRematch also leads a page to a rematch that it has a seat in already, since it has no other way to find that.
func (t Lobby) acceptRematch(ctx context.Context, who access.Asker, old *game.Match, id game.ID, p game.Player) (*access.View, error) {
	v, err := t.sit(ctx, who, id, p)
	if !errors.Is(err, game.ErrOver) && !errors.Is(err, game.ErrStarted) && !errors.Is(err, game.ErrSeated) {
		return v, err
	}
	mayFollow := who.OnPage
	if who.Pass.Match != "" && old.Outcome.Reason != game.Paired { // a link opens no seat that was taken some other way
		if mayFollow, err = t.core.Store.LedTo(ctx, who.Holder(), who.Pass.Hash, id); err != nil {
			return nil, err
		}
	}
	next, err := t.core.Match(ctx, id)
	if err == nil && (!mayFollow || next.Players.Of(who.Actor) == 0) {
		err = game.ErrRematched
	}
	return t.seated(ctx, who, next, err)
}

// AtNextLevel starts a match like one that is over, at its NextLevel.
func (t Lobby) AtNextLevel(ctx context.Context, who access.Asker, id game.ID, language string) (*access.View, error) {
	old, err := t.core.Ended(ctx, who, id)
	if err != nil {
		return nil, err
	}
	w := Wish{Kind: old.Kind, Options: old.Options, Seats: len(old.Players), Level: old.NextLevel(), AI: true}
	return t.follow(ctx, who, old, w, language)
}

// PlayOn gives the asker the seat to move after so many turns of a match that is over, against the AI.
func (t Lobby) PlayOn(ctx context.Context, who access.Asker, id game.ID, turns int, language string) (*access.View, error) {
	old, err := t.core.Ended(ctx, who, id)
	if err != nil {
		return nil, err
	}
	from, err := old.AfterTurns(turns)
	if err != nil {
		return nil, err
	}
	w := Wish{from: from, Seat: from.SeatToPlayOn(old.Seat), Level: old.LevelPlayed(), AI: true}
	return t.follow(ctx, who, old, w, language)
}

// follow starts a match that follows from another, and is private if that was. A spectator's link starts nothing.
func (t Lobby) follow(ctx context.Context, who access.Asker, old *access.View, w Wish, language string) (*access.View, error) {
	if who.Pass.Match != "" && old.Own == 0 || who.Actor == (game.Actor{}) {
		return nil, game.ErrNotPlaying
	}
	w.Language, w.Visibility = language, game.Local
	if who.OnPage || old.Visibility == game.Private {
		w.Visibility = game.Private
	}
	return t.Create(ctx, who, w)
}
