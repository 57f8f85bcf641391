package game

import (
	"context"
	"errors"
)

// Forget gives up a person's unfinished matches and tournaments, and erases who they were.
// Their opponents keep their results.
func (s *Service) Forget(ctx context.Context, user UserID) error {
	// Tournaments come first, or each resignation would start another match.
	if err := s.leaveTournaments(ctx, user); err != nil {
		return err
	}
	if err := s.leaveMatches(ctx, user); err != nil {
		return err
	}
	var changed []ID
	err := s.Store.Update(ctx, func(tx Tx) (err error) {
		tournaments, err := tx.Forget(ctx, user)
		changed = nil
		for i := 0; i < len(tournaments) && err == nil; i++ {
			var t *cupEdit
			t, err = s.reviseTournament(ctx, tx, tournaments[i], func(t *cupEdit) error {
				t.forget(user)
				return nil
			})
			if changed = append(changed, tournaments[i]); isUnreadable(err) { // there is no other way to get their name out of it
				err = discard(ctx, tx, tournaments[i])
			} else if err == nil {
				changed = append(changed, t.changed...)
			}
		}
		return err
	})
	s.announceUncached(changed...)
	s.storeExtras().Scrub()
	return err
}

func (s *Service) leaveTournaments(ctx context.Context, user UserID) error {
	ids, err := extrasOf(s.Store).TournamentsOf(ctx, user)
	for _, id := range ids {
		if _, err := s.SignOff(ctx, id, user); unlessOver(err) != nil && !errors.Is(err, errNotEntered) && !isUnreadable(err) {
			return err
		}
	}
	return err
}

func (s *Service) leaveMatches(ctx context.Context, user UserID) error {
	own, err := s.Page(ctx, Query{Shelf: OwnLive, User: user, Limit: allOwn})
	for i := 0; i < len(own.SetAside) && err == nil; i++ {
		err = s.Discard(ctx, own.SetAside[i])
	}
	for i := 0; i < len(own.Matches) && err == nil; i++ {
		quit := s.Resign
		if own.Matches[i].Status == Open {
			quit = s.Leave
		}
		_, err = quit(ctx, own.Matches[i].ID, Actor{User: user})
		err = unlessOver(err)
	}
	return err
}

func unlessOver(err error) error {
	if errors.Is(err, ErrOver) {
		return nil
	}
	return err
}
