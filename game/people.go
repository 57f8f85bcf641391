package game

import (
	"context"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// CleanName makes a name one line without invisible controls, or refuses one that is too long.
func CleanName(name string) (string, error) {
	name = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\ufeff') {
			return -1
		}
		return r
	}, norm.NFC.String(name))), " ")
	if utf8.RuneCountInString(name) > MaxName {
		return "", ErrTooLong.With("Most", strconv.Itoa(MaxName))
	}
	return name, nil
}

// allOwn is more unfinished matches and invitations than one person's lists need to show.
const allOwn = 200

// OwnMatches returns a person's unfinished matches, invitations included.
func (s *Service) OwnMatches(ctx context.Context, user UserID) ([]*Match, error) {
	matches, _, err := s.List(ctx, Query{Shelf: OwnLive, User: user, Limit: allOwn})
	return matches, err
}

// SaveProfile stores a person's settings and carries their taste into their unfinished matches.
func (s *Service) SaveProfile(ctx context.Context, user UserID, p Profile) error {
	if err := s.Store.Update(ctx, func(tx Tx) error { return tx.SaveProfile(ctx, user, p) }); err != nil {
		return err
	}
	matches, err := s.OwnMatches(ctx, user)
	for i := 0; i < len(matches) && err == nil; i++ {
		_, err = s.change(ctx, matches[i].ID, func(e *edit) error {
			seat := e.Players.Of(Actor{User: user}).First()
			if seat == Nobody || e.Players[seat].Taste == p.Taste {
				return errUnchanged
			}
			for seat := range e.Players.Of(Actor{User: user}).All {
				e.Players[seat].Taste = p.Taste
			}
			e.quiet = true
			return nil
		})
	}
	return err
}

// ChangeClub revises a server's settings.
func (s *Service) ChangeClub(ctx context.Context, community Community, revise func(*Club)) (club Club, err error) {
	err = s.Store.Update(ctx, func(tx Tx) (err error) {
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
	matches, err := s.OwnMatches(ctx, user)
	if err != nil {
		return err
	}
	for _, m := range matches {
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
		}
		return err
	})
	for _, id := range tournaments {
		s.announce(id)
	}
	return err
}
