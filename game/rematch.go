package game

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

var errOpponentGone = &Refusal{Code: "opponent-gone", Class: Conflict}

// Rematch proposes the same match with the seats moved round by one. If
// another player has already done so, it accepts theirs. It reports which.
func (s *Service) Rematch(ctx context.Context, id ID, p Player) (next *Match, proposed bool, err error) {
	old, err := s.change(ctx, id, func(e *edit) error {
		switch {
		case e.SeatOf(p.Actor()) == Nobody:
			return ErrNotPlaying
		case !e.Status.Over():
			return ErrNotOver
		case e.Players.With(Forgotten) != 0:
			return errOpponentGone
		case e.Rematch != "" && s.stands(ctx, e.Match):
			proposed = false
			return errUnchanged
		}
		fresh, err := s.proposeRematch(ctx, e.Match, p)
		if err != nil {
			return err
		}
		fresh.settle()
		next, proposed, e.Rematch, e.quiet = fresh.Match, true, fresh.ID, true
		e.also = func(tx Tx) error {
			if err := s.admit(ctx, tx, fresh, p); err != nil {
				return err
			}
			return tx.SaveMatch(ctx, nil, next)
		}
		return nil
	})
	switch {
	case err != nil:
		return nil, false, err
	case proposed:
		s.announceMatch(next)
		return next, true, nil
	}
	if next, err = s.Join(ctx, old.Rematch, p); errors.Is(err, ErrOver) || errors.Is(err, ErrStarted) || errors.Is(err, ErrSeated) {
		err = ErrRematched
	}
	return next, false, err
}

// stands reports that a match's rematch is still to be had. One that was declined, or has been played, makes way for another.
func (s *Service) stands(ctx context.Context, m *Match) bool {
	next, err := s.Match(ctx, m.Rematch)
	return m.Outcome.Reason == Paired || err == nil && !next.Status.Over() || err != nil && !errors.Is(err, ErrNotFound)
}

func (s *Service) proposeRematch(ctx context.Context, m *Match, host Player) (*edit, error) {
	players := slices.Concat(m.Players[1:], m.Players[:1])
	for seat, p := range players {
		switch {
		case p.is(host.Actor()) && players.isSecond(Seat(seat)):
			players[seat].Place, players[seat].Home = host.Place, host.Home
		case p.is(host.Actor()):
			players[seat] = host
		case p.Role != AI && p.Role != Vacant:
			players[seat].Role = Invited
		}
	}
	players, err := s.currentPlayers(ctx, players, host.Place.Community)
	if err != nil {
		return nil, err
	}
	p := Proposal{
		Kind: m.Kind, Options: m.Options, Players: players, Host: players.Of(host.Actor()).First(), TurnTime: m.TurnTime, Clock: m.Clock,
		Visibility: m.Visibility, Language: cmp.Or(host.Language, m.Language), FaceToFace: m.FaceToFace, Casual: m.Casual,
	}
	if m.Players[m.Host].is(host.Actor()) {
		p.Overrides = m.Overrides
	}
	return s.propose(p)
}
