package game

import (
	"context"
	"errors"
	"slices"
)

// allOwn is more unfinished matches and invitations than one person's lists need to show.
const allOwn = 200

// OwnMatches returns a person's unfinished matches, invitations included.
func (s *Service) OwnMatches(ctx context.Context, user UserID) ([]*Match, error) {
	matches, _, err := s.List(ctx, Query{Shelf: OwnLive, User: user, Limit: allOwn})
	return matches, err
}

// SaveProfile stores a person's settings. To change some of them, use ChangeProfile.
func (s *Service) SaveProfile(ctx context.Context, user UserID, p Profile) error {
	_, err := s.ChangeProfile(ctx, user, func(stored *Profile) { *stored = p })
	return err
}

// ChangeProfile revises a person's settings, and carries those that have changed into their unfinished matches.
func (s *Service) ChangeProfile(ctx context.Context, user UserID, revise func(*Profile)) (after Profile, err error) {
	var before Profile
	err = UpdateLocking(ctx, s.Store, []Lock{user.Lock()}, func(tx Tx) (err error) {
		if before, err = s.profileIn(ctx, tx, user); err != nil {
			return err
		}
		after = before
		if revise(&after); after == before {
			return nil
		}
		return tx.SaveProfile(ctx, user, after)
	})
	if err != nil || before.Taste == after.Taste {
		return after, err
	}
	matches, err := s.OwnMatches(ctx, user)
	for i := 0; i < len(matches) && err == nil; i++ {
		_, err = s.change(ctx, matches[i].ID, func(e *edit) error {
			latest, err := s.Store.Profile(ctx, user) // a later change may have overtaken this one
			for seat := range e.Players.Of(Actor{User: user}).All {
				e.Players[seat].Taste.adopt(latest.Taste, before.Taste, after.Taste)
			}
			if e.quiet = true; err == nil && slices.Equal(e.Players, e.before.Players) {
				return errUnchanged
			}
			return err
		})
	}
	return after, err
}

type profileReader interface {
	Profile(ctx context.Context, user UserID) (Profile, error)
}

// profileIn reads through the transaction where it can, to see what that has written.
func (s *Service) profileIn(ctx context.Context, tx Tx, user UserID) (Profile, error) {
	if inside, ok := tx.(profileReader); ok {
		return inside.Profile(ctx, user)
	}
	return s.Store.Profile(ctx, user)
}

// adopt takes from latest what differs between before and after. The rest may have been chosen for one match.
func (p *Preferences) adopt(latest, before, after Preferences) {
	if before.Shirt != after.Shirt {
		p.Shirt = latest.Shirt
	}
	if before.AutoRoll != after.AutoRoll {
		p.AutoRoll = latest.AutoRoll
	}
	if before.FastAI != after.FastAI {
		p.FastAI = latest.FastAI
	}
	if before.NoReminders != after.NoReminders {
		p.NoReminders = latest.NoReminders
	}
}

// ChangeClub revises a server's settings.
func (s *Service) ChangeClub(ctx context.Context, community Community, revise func(*Club)) (club Club, err error) {
	err = UpdateLocking(ctx, s.Store, []Lock{community.Lock()}, func(tx Tx) (err error) {
		if club, err = tx.Club(ctx, community); err != nil {
			return err
		}
		revise(&club)
		return tx.SaveClub(ctx, community, club)
	})
	return club, err
}

// Forget gives up a person's unfinished matches and erases who they were.
// Their opponents keep their results.
func (s *Service) Forget(ctx context.Context, user UserID) error {
	own, err := s.Page(ctx, Query{Shelf: OwnLive, User: user, Limit: allOwn})
	for i := 0; i < len(own.SetAside) && err == nil; i++ {
		err = s.Discard(ctx, own.SetAside[i])
	}
	if err != nil {
		return err
	}
	for _, m := range own.Matches {
		quit := s.Resign
		if m.Status == Open {
			quit = s.Leave
		}
		if _, err := quit(ctx, m.ID, Actor{User: user}); err != nil && !errors.Is(err, ErrOver) {
			return err
		}
	}
	var tournaments []ID
	err = s.Store.Update(ctx, func(tx Tx) (err error) {
		tournaments, err = tx.Forget(ctx, user)
		for i := 0; i < len(tournaments) && err == nil; i++ {
			_, err = reviseTournament(ctx, tx, tournaments[i], func(t *Tournament) error { return t.forget(user) })
			if isUnreadable(err) { // there is no other way to get their name out of it
				err = discard(ctx, tx, tournaments[i])
			}
		}
		return err
	})
	s.announce(tournaments...)
	return err
}
