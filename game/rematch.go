package game

import (
	"context"
	"errors"
	"slices"
)

// Rematch proposes the same match with the seats moved round by one. If
// another player has already done so, it accepts theirs. It reports which.
func (s *Service) Rematch(ctx context.Context, id ID, p Player) (next *Match, proposed bool, err error) {
	old, err := s.change(ctx, id, func(e *edit) error {
		switch {
		case e.SeatOf(p.Actor()) == Nobody:
			return ErrNotPlaying
		case !e.Status.Over():
			return ErrNotOver
		case e.Rematch != "":
			proposed = false
			return errUnchanged
		}
		fresh, err := s.propose(rematchOf(e.Match, p))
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
		s.announce(next.ID)
		s.wakeAI(next)
		return next, true, nil
	}
	if next, err = s.Join(ctx, old.Rematch, p); errors.Is(err, ErrOver) || errors.Is(err, ErrStarted) || errors.Is(err, ErrSeated) {
		err = ErrRematched
	}
	return next, false, err
}

func rematchOf(m *Match, host Player) Proposal {
	players := slices.Concat(m.Players[1:], m.Players[:1])
	for seat, p := range players {
		switch {
		case p.is(host.Actor()):
			players[seat].Place = host.Place
		case p.Role == Person || p.Role == Guest:
			players[seat].Role = Invited
		case p.Role != AI:
			players[seat] = Player{Role: Vacant}
		}
	}
	return Proposal{
		Kind: m.Kind, Options: m.Options, Players: players, Host: players.Of(host.Actor()).First(),
		TurnTime: m.TurnTime, Visibility: m.Visibility, Language: m.Language, FaceToFace: m.FaceToFace,
	}
}
