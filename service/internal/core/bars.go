package core

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

// RefuseBarred returns game.ErrBarred if a user is barred in any of some communities.
func RefuseBarred(ctx context.Context, from *store.Reader, user game.UserID, communities ...game.Community) error {
	for _, community := range communities {
		if community == "" || user == "" {
			continue
		}
		if barred, err := from.Barred(ctx, community, user); err != nil || barred {
			return cmp.Or[error](err, game.ErrBarred)
		}
	}
	return nil
}

// refuseBarredPlayers returns game.ErrBarred for a bar on the asker's own seat, and game.ErrOtherBarred for one on another.
func refuseBarredPlayers(ctx context.Context, from *store.Reader, players game.Players, asker game.Actor, in ...game.Community) error {
	var refusal error
	for seat, p := range players {
		err := RefuseBarred(ctx, from, p.Answerable(), in...)
		if errors.Is(err, game.ErrBarred) && !players.Of(asker).Has(game.Seat(seat)) {
			refusal = game.ErrOtherBarred
		} else if err != nil {
			return err
		}
	}
	return refusal
}

// CheckBoardHere refuses to show a match in the asker's community if one of its players is barred there.
// A match that was running there before the bar goes on, but a barred player cannot bring their own seat in.
func CheckBoardHere(ctx context.Context, from *store.Reader, who access.Asker, m *game.Match) error {
	here := who.Place.Community
	if m.Status != game.Running || !m.PlayedIn(here) {
		return refuseBarredPlayers(ctx, from, m.Players, who.Actor, here)
	}
	seatedHere := m.Players.Where(func(p game.Player) bool { return p.Home == here || p.Place.Community == here })
	if m.Community == here || seatedHere&m.Players.Of(who.Actor) != 0 {
		return nil
	}
	return RefuseBarred(ctx, from, who.User, here)
}

// MoveBoard makes a place the one that the asker plays from, unless a bar keeps the match out of it.
func (e *Edit) MoveBoard(ctx context.Context, who access.Asker, to game.Place) error {
	who.Place = to
	e.Also = func(tx *Tx) error { return CheckBoardHere(ctx, &tx.Reader, who, e.Before) }
	return e.Relocate(e.Players.Of(who.Actor), to)
}

// mayMeet reports whether the bars and the settings of two seeks' communities let them meet now.
func mayMeet(ctx context.Context, from *store.Reader, a, b *game.Match) (bool, error) {
	communities := slices.Concat(a.Communities(), b.Communities())
	for _, community := range communities {
		if a.PlayedIn(community) && b.PlayedIn(community) {
			continue
		}
		if club, err := from.Club(ctx, community); err != nil || club.SeeksStayHome {
			return false, err
		}
	}
	err := refuseBarredPlayers(ctx, from, slices.Concat(a.Players, b.Players), game.Actor{}, communities...)
	if errors.Is(err, game.ErrOtherBarred) {
		return false, nil
	}
	return err == nil, err
}

// ConfirmMeeting returns store.ErrOutdated if a bar or a setting has come between two seeks since they were found to fit.
func (tx *Tx) ConfirmMeeting(ctx context.Context, a, b *game.Match) error {
	if allowed, err := mayMeet(ctx, &tx.Reader, a, b); !allowed {
		return cmp.Or(err, store.ErrOutdated)
	}
	return nil
}
