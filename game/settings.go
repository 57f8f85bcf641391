package game

import (
	"cmp"
	"context"
	"errors"
	"slices"
)

// A seat shows its person's settings. They are read afresh whenever a seat is taken, and carried into unfinished matches when they change.

// SaveProfile stores a person's settings. To change some of them, use ChangeProfile.
func (s *Service) SaveProfile(ctx context.Context, user UserID, p Profile) error {
	_, err := s.ChangeProfile(ctx, user, func(stored *Profile) { *stored = p })
	return err
}

// ChangeProfile revises a person's settings, and carries the change into their unfinished matches and tournaments.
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
	if err != nil || before == after {
		return after, err
	}
	matches, err := s.OwnMatches(ctx, user)
	for i := 0; i < len(matches) && err == nil; i++ {
		err = s.refreshSeats(ctx, matches[i].ID, func(p, latest *Player) {
			if p.User == user {
				p.adopt(*latest, before, after)
			}
		})
	}
	if err != nil || before.Name == after.Name {
		return after, err
	}
	cups, err := extrasOf(s.Store).TournamentsOf(ctx, user)
	return after, orElse(err, s.refreshEntrants(ctx, cups))
}

// adopt takes from latest what differs between before and after. The rest may have been chosen for one match.
func (p *Player) adopt(latest Player, before, after Profile) {
	if before.Name != after.Name {
		p.Name = latest.Name
	}
	if before.Language != after.Language {
		p.Language = latest.Language
	}
	if before.Shirt != after.Shirt {
		p.Taste.Shirt = latest.Taste.Shirt
	}
	if before.AutoRoll != after.AutoRoll {
		p.Taste.AutoRoll = latest.Taste.AutoRoll
	}
	if before.FastAI != after.FastAI {
		p.Taste.FastAI = latest.Taste.FastAI
	}
	p.Taste.NoReminders, p.Taste.Notice = latest.Taste.NoReminders, latest.Taste.Notice
}

// ChangeClub revises a server's settings, and carries its rule on names into what is unfinished there.
func (s *Service) ChangeClub(ctx context.Context, community Community, revise func(*Club)) (club Club, err error) {
	var before Club
	err = UpdateLocking(ctx, s.Store, []Lock{community.Lock()}, func(tx Tx) (err error) {
		if before, err = tx.Club(ctx, community); err != nil {
			return err
		}
		club = before
		revise(&club)
		return tx.SaveClub(ctx, community, club)
	})
	if err != nil || before.NoCustomNames == club.NoCustomNames {
		return club, err
	}
	const mostRenamed = 5000
	ids, _, err := s.Store.Find(ctx, Query{Shelf: Managed, Community: community, Limit: mostRenamed})
	for i := 0; i < len(ids) && err == nil; i++ {
		err = s.refreshSeats(ctx, ids[i], func(p, latest *Player) { p.Name = latest.Name })
	}
	if err != nil {
		return club, err
	}
	cups, err := s.Store.Tournaments(ctx, community)
	return club, orElse(err, s.refreshEntrants(ctx, cups))
}

// refreshSeats reads the settings under the match's lock, since a later change may have overtaken this one.
func (s *Service) refreshSeats(ctx context.Context, id ID, take func(p, latest *Player)) error {
	_, err := s.change(ctx, id, func(e *edit) error {
		latest, err := s.currentPlayers(ctx, e.Players, e.Community)
		if err != nil {
			return err
		}
		for seat := range e.Players {
			take(&e.Players[seat], &latest[seat])
		}
		if e.quiet = true; slices.Equal(e.Players, e.before.Players) {
			return errUnchanged
		}
		return nil
	})
	if isUnreadable(err) || errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

func (s *Service) refreshEntrants(ctx context.Context, cups []ID) error {
	for _, id := range cups {
		_, err := s.changeTournament(ctx, id, func(t *cupEdit) (err error) {
			for i := 0; i < len(t.Entrants) && err == nil; i++ {
				t.Entrants[i], err = s.current(ctx, t.tx, t.Entrants[i], t.Place.Community)
			}
			return err
		})
		if err != nil && !isUnreadable(err) {
			return err
		}
	}
	return nil
}

// currentPlayers is current for a line-up. The second of two on one device keeps a name and a shirt of their own.
func (s *Service) currentPlayers(ctx context.Context, players Players, community Community) (latest Players, err error) {
	latest = make(Players, len(players))
	for seat, p := range players {
		if latest[seat], err = s.current(ctx, s.Store, p, community); err != nil {
			return nil, err
		}
		if !players.isSecond(Seat(seat)) {
			continue
		}
		club, err := s.Store.Club(ctx, community)
		if err != nil {
			return nil, err
		}
		if latest[seat].Name, latest[seat].Taste.Shirt = p.Name, ""; club.NoCustomNames {
			latest[seat].Name = ""
		}
	}
	return latest, nil
}

// Seated returns a person as they would sit down now in their own place, with their settings.
func (s *Service) Seated(ctx context.Context, p Player) (Player, error) {
	return s.current(ctx, s.Store, p, p.Home)
}

// current returns a person with the settings that they have now, under a community's rule on names.
func (s *Service) current(ctx context.Context, from Reader, p Player, community Community) (Player, error) {
	if !p.isPerson() {
		return p, nil
	}
	profile, err := s.profileIn(ctx, from, p.User)
	if err != nil {
		return p, err
	}
	club, err := from.Club(ctx, community)
	if err != nil {
		return p, err
	}
	home := club
	if p.Home != community {
		if home, err = from.Club(ctx, p.Home); err != nil {
			return p, err
		}
	}
	switch p.Taste, p.Language = profile.Taste, cmp.Or(profile.Language, p.Locale); {
	case club.NoCustomNames && p.Home != community: // a nickname from elsewhere is as much their own choice
		p.Name = p.Username
	case home.NoCustomNames:
		p.Name = cmp.Or(p.Display, p.Username)
	default:
		p.Name = cmp.Or(profile.Name, p.Display, p.Name)
	}
	return p, nil
}

// LanguageIn returns the language of a room's board: the host's if they play there, or else that of
// whoever does. A tournament's matches speak its own in its community.
func (m *Match) LanguageIn(room Room) string {
	seat := m.Players.In(room).First()
	if seat == Nobody || m.Players.In(room).Has(m.Host) && m.Tournament == "" {
		seat = m.Host
	}
	if m.Tournament != "" && m.Players[seat].Place.Community == m.Community {
		return m.Language
	}
	return cmp.Or(m.Players[seat].Language, m.Language)
}
