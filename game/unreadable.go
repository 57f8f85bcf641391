package game

import (
	"context"
	"errors"
	"fmt"
)

// Unreadable says that a stored match or tournament is damaged. Lists leave it out, and Discard removes it.
type Unreadable struct {
	// Remains holds the ID, and whatever else could be read: at best status, visibility, community and players.
	Remains *Match
	// Cause is text, so that a refusal from the rules does not pass for the caller's fault.
	Cause string
}

func (u *Unreadable) Error() string {
	return fmt.Sprintf("%s is stored, but cannot be read: %s", u.Remains.ID, u.Cause)
}

// Discarder is a Tx that can remove things for good.
type Discarder interface {
	// Discard deletes a match with its seats, or a tournament, and their boards.
	Discard(ctx context.Context, id ID) error
}

// ErrReadable refuses to discard what is not damaged.
var ErrReadable = errors.New("it is not damaged, so it stays")

func (s *Service) read(ctx context.Context, from Reader, id ID) (*Match, error) {
	m, err := from.Match(ctx, id)
	if err == nil {
		if damage := s.revive(m); damage != nil {
			m, err = nil, &Unreadable{m, damage.Error()}
		}
	}
	return m, s.report(err)
}

// revive checks a stored match, and replays it.
func (s *Service) revive(m *Match) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its replay panics: %v", cause)
		}
	}()
	rules, err := s.Library.Find(m.Kind)
	seats := len(m.Players)
	switch {
	case err != nil:
		return err
	case seats < 2 || seats > rules.Spec().MaxSeats || m.Host < 0 || int(m.Host) >= seats:
		return errors.New("its seats do not add up")
	case m.Status.Over() != (m.Outcome != nil), m.Status == Finished && len(m.Outcome.Ranks) != seats:
		return errors.New("its result does not fit its status")
	case m.TurnTime <= 0:
		return errors.New("its settings are missing")
	}
	if err := m.Replay(rules); err != nil {
		return err
	}
	if m.Status == Running && m.Waiting() == 0 {
		return errors.New("it is running, but its moves have ended it")
	}
	return nil
}

// Tournament returns a tournament as it is stored.
func (s *Service) Tournament(ctx context.Context, id ID) (*Tournament, error) {
	t, err := s.Store.Tournament(ctx, id)
	return t, s.report(err)
}

// report logs damage the first time that it is met.
func (s *Service) report(err error) error {
	if damage, ok := errors.AsType[*Unreadable](err); ok {
		if known, _ := s.damaged.ContainsOrAdd(damage.Remains.ID, struct{}{}); !known {
			s.Log.Error("a stored match or tournament is damaged, and has been set aside; restore a backup, or remove it "+
				"with /admin cancel or kickabout discard", "id", damage.Remains.ID, "cause", damage.Cause)
		}
	}
	return err
}

// SetAside is how many damaged matches and tournaments this process has met, and not discarded.
func (s *Service) SetAside() int { return s.damaged.Len() }

func isUnreadable(err error) bool {
	_, damaged := errors.AsType[*Unreadable](err)
	return damaged
}

// Discard removes a damaged match or tournament for good. A tournament plays a removed match again.
func (s *Service) Discard(ctx context.Context, id ID) error {
	var err error
	if id.IsTournament() {
		_, err = s.Tournament(ctx, id)
	} else {
		_, err = s.load(ctx, id)
	}
	damage, damaged := errors.AsType[*Unreadable](err)
	if !damaged {
		return orElse(err, ErrReadable)
	}
	cups, err := s.Store.Tournaments(ctx, damage.Remains.Community)
	if err != nil {
		return err
	}
	var changed []ID
	err = s.Store.Update(ctx, func(tx Tx) (err error) {
		if changed, err = s.replayInCups(ctx, tx, cups, id); err != nil {
			return err
		}
		return discard(ctx, tx, id)
	})
	if err == nil {
		s.cache.remove(id)
		s.damaged.Remove(id)
		s.announce(append(changed, id)...)
	}
	return err
}

func discard(ctx context.Context, tx Tx, id ID) error {
	if discarder, ok := tx.(Discarder); ok {
		return discarder.Discard(ctx, id)
	}
	return errors.ErrUnsupported
}

// replayInCups starts a match anew in the tournament that waits for it, and returns what has changed.
func (s *Service) replayInCups(ctx context.Context, tx Tx, cups []ID, match ID) (changed []ID, err error) {
	for _, id := range cups {
		t, err := s.reviseTournament(ctx, tx, id, func(t *cupEdit) error {
			for n, tie := range t.Ties {
				if tie.Playing() && tie.Match == match {
					tie.Match = ""
					t.put(n, tie)
					return nil
				}
			}
			return errUnchanged
		})
		if err == nil {
			changed = append(t.changed, id)
		}
		if err != nil && !errors.Is(err, errUnchanged) && !isUnreadable(err) {
			return nil, err
		}
	}
	return changed, nil
}

// discardFrom is an admin's cancel of something that could not be read.
func (s *Service) discardFrom(ctx context.Context, community Community, damage *Unreadable) error {
	if damage.Remains.Community != community {
		return ErrNotFound
	}
	return s.Discard(ctx, damage.Remains.ID)
}
