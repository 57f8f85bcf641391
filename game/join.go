package game

import (
	"context"
	"errors"
	"slices"
)

// Join seats a player in the seat kept for them, or else in a vacant one.
// The caller has checked that they may see the match.
func (s *Service) Join(ctx context.Context, id ID, p Player) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		if err := e.mustBe(Open); err != nil {
			return err
		}
		seat := e.Players.Of(p.Actor()).First()
		if seat != Nobody && e.Players[seat].Role != Invited {
			return ErrSeated
		}
		if seat == Nobody {
			if seat = e.Players.With(Vacant).First(); seat == Nobody {
				return ErrNotInvited
			}
		}
		e.Players[seat] = p
		e.startIfFull()
		e.also = func(tx Tx) error { return orElse(e.nameVisitor(ctx, tx, seat), s.admit(ctx, tx, e, p)) }
		return nil
	})
}

// nameVisitor holds someone who joins from elsewhere to the host server's rule on custom names.
func (e *edit) nameVisitor(ctx context.Context, tx Tx, seat Seat) error {
	p := &e.Players[seat]
	if e.Community == "" || p.Home == e.Community {
		return nil
	}
	club, err := tx.Club(ctx, e.Community)
	if club.NoCustomNames {
		p.Name = p.Username
	}
	return err
}

// JoinByCode is Join for whoever holds an invite code. Each guesser, a person
// or an address, gets five wrong codes and then one a minute.
func (s *Service) JoinByCode(ctx context.Context, code Code, guesser string, p Player) (*Match, error) {
	id, err := s.guess(ctx, code, guesser)
	if err != nil {
		return nil, err
	}
	return s.Join(ctx, id, p)
}

// guess takes one guesser's codes in turn, or right ones under way at once would use up the allowance.
func (s *Service) guess(ctx context.Context, code Code, guesser string) (ID, error) {
	defer s.lock(guesser)()
	refund, wait := s.guesses.Reserve(guesser, s.Now())
	if wait > 0 {
		return "", ErrGuessing
	}
	id, err := s.Store.MatchByCode(ctx, code)
	if errors.Is(err, ErrNotFound) {
		return "", ErrBadCode
	}
	refund()
	return id, err
}

// Leave takes someone out of a match that has not started. The host withdraws
// it; the only other player declines it; anyone else frees their seat.
func (s *Service) Leave(ctx context.Context, id ID, a Actor) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		seat := e.SeatOf(a)
		switch err := e.mustBe(Open); {
		case seat == Nobody:
			return ErrNotPlaying
		case err != nil:
			return err
		case seat == e.Host:
			e.Outcome = &Outcome{Reason: Withdrawn}
		case len(e.Players) == 2:
			e.Outcome = &Outcome{Reason: Declined}
		default:
			e.Players[seat] = Player{Role: Vacant}
		}
		return nil
	})
}

func (s *Service) asHost(ctx context.Context, id ID, a Actor, mutate func(*edit) error) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		if !e.Players.Of(a).Has(e.Host) {
			return ErrNotHost
		}
		if err := e.mustBe(Open); err != nil {
			return err
		}
		if err := mutate(e); err != nil {
			return err
		}
		e.startIfFull()
		return nil
	})
}

// AddAI lets the host fill a vacant seat with the AI.
func (s *Service) AddAI(ctx context.Context, id ID, a Actor, level Level) (*Match, error) {
	return s.asHost(ctx, id, a, func(e *edit) error {
		seat := e.Players.With(Vacant).First()
		if seat == Nobody {
			return ErrFull
		}
		e.Players[seat] = Player{Role: AI, Level: level}
		return e.checkSetup(e.Rules.Spec())
	})
}

// Start lets the host begin without the seats that are still empty.
func (s *Service) Start(ctx context.Context, id ID, a Actor) (*Match, error) {
	return s.asHost(ctx, id, a, func(e *edit) error {
		if e.Players = slices.DeleteFunc(e.Players, Player.pending); len(e.Players) < 2 || e.Given > 0 {
			return ErrTooFew
		}
		e.Host = e.Players.Of(a).First()
		return nil
	})
}
