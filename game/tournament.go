package game

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
)

// maxTournaments is how many unfinished tournaments a community may have.
const maxTournaments = 5

// Refusals about tournaments.
var (
	ErrTooManyTournaments = &Refusal{Code: "too-many-tournaments", Class: Limited}
	ErrTooFewEntrants     = &Refusal{Code: "too-few-entrants", Class: Conflict}
)

// CreateTournament opens the sign-up for t, of which the game, place, host,
// turn time and language are read.
func (s *Service) CreateTournament(ctx context.Context, t Tournament) (*Tournament, error) {
	trial, err := s.propose(Proposal{Kind: t.Kind, TurnTime: t.TurnTime, Players: Players{{Role: Person, User: t.Host}, {Role: Vacant}}})
	if err != nil {
		return nil, err
	}
	t.ID, t.Revision, t.Status, t.Kind, t.TurnTime = tournamentPrefix+NewID(), 1, Open, trial.Kind, trial.TurnTime
	err = UpdateLocking(ctx, s.Store, []Lock{t.Place.Community.Lock()}, func(tx Tx) error {
		running, err := s.tournamentsIn(ctx, tx, t.Place.Community)
		if err != nil || len(running) >= maxTournaments {
			return orElse(err, ErrTooManyTournaments.With("Most", strconv.Itoa(maxTournaments)))
		}
		return tx.SaveTournament(ctx, &t)
	})
	if err != nil {
		return nil, err
	}
	s.announce(t.ID)
	return &t, nil
}

type tournamentLister interface {
	Tournaments(ctx context.Context, community Community) ([]ID, error)
}

// tournamentsIn reads through the transaction where it can, to see what that has written.
func (s *Service) tournamentsIn(ctx context.Context, tx Tx, community Community) ([]ID, error) {
	if inside, ok := tx.(tournamentLister); ok {
		return inside.Tournaments(ctx, community)
	}
	return s.Store.Tournaments(ctx, community)
}

func reviseTournament(ctx context.Context, tx Tx, id ID, revise func(*Tournament) error) (*Tournament, error) {
	t, err := tx.Tournament(ctx, id)
	if err != nil {
		return nil, err
	}
	if err := revise(t); err != nil {
		return nil, err
	}
	t.Revision++
	return t, tx.SaveTournament(ctx, t)
}

func (s *Service) changeTournament(ctx context.Context, id ID, revise func(Tx, *Tournament) error) (t *Tournament, err error) {
	err = UpdateLocking(ctx, s.Store, []Lock{id.Lock()}, func(tx Tx) (err error) {
		t, err = reviseTournament(ctx, tx, id, func(t *Tournament) error {
			if t.Status.Over() {
				return ErrOver
			}
			return revise(tx, t)
		})
		return err
	})
	if err == nil {
		s.announce(id)
	}
	return t, s.report(err)
}

// SignUp enters a person.
func (s *Service) SignUp(ctx context.Context, id ID, p Player) (*Tournament, error) {
	return s.changeTournament(ctx, id, func(_ Tx, t *Tournament) error {
		switch {
		case t.Status != Open:
			return ErrStarted
		case t.entrant(p.User) >= 0:
			return ErrSeated
		case len(t.Entrants) == MaxEntrants:
			return ErrFull
		}
		t.Entrants = append(t.Entrants, p)
		return nil
	})
}

// SignOff takes a person off the list before the start.
func (s *Service) SignOff(ctx context.Context, id ID, user UserID) (*Tournament, error) {
	return s.changeTournament(ctx, id, func(_ Tx, t *Tournament) error {
		i := t.entrant(user)
		switch {
		case t.Status != Open:
			return ErrStarted
		case i < 0:
			return ErrNotPlaying
		}
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
		return nil
	})
}

// StartTournament seeds the entrants by rating and starts the first round.
func (s *Service) StartTournament(ctx context.Context, id ID, by UserID, admin bool) (*Tournament, error) {
	var started []ID
	t, err := s.changeTournament(ctx, id, func(tx Tx, t *Tournament) (err error) {
		switch {
		case by != t.Host && !admin:
			return ErrNotHost
		case t.Status != Open:
			return ErrStarted
		case len(t.Entrants) < MinEntrants:
			return ErrTooFewEntrants
		}
		ratings := map[UserID]float64{}
		for _, p := range t.Entrants {
			standing, err := tx.Standing(ctx, Ladder{Kind: t.Kind}, p.User)
			if err != nil {
				return err
			}
			ratings[p.User] = standing.Rating.Value
		}
		slices.SortStableFunc(t.Entrants, func(a, b Player) int { return cmp.Compare(ratings[b.User], ratings[a.User]) })
		t.Status = Running
		t.draw()
		started, err = s.startPlayable(ctx, tx, t)
		return err
	})
	if err == nil {
		s.announce(started...)
	}
	return t, err
}

// CancelTournament ends a tournament and its running matches, all or none. An admin may cancel
// any in their community, a host their own before it starts. A damaged one is discarded, and then none is returned.
func (s *Service) CancelTournament(ctx context.Context, id ID, community Community, by UserID, admin bool) (t *Tournament, err error) {
	var ended []ID
	cancel := func(tx Tx, t *Tournament) (err error) {
		switch {
		case t.Place.Community != community:
			return ErrNotFound
		case !admin && by != t.Host:
			return ErrNotHost
		case !admin && t.Status != Open:
			return ErrStarted
		}
		t.Status = CalledOff
		ended, err = s.callOffMatches(ctx, tx, t)
		return err
	}
	for err = ErrOutdated; errors.Is(err, ErrOutdated) && ctx.Err() == nil; { // a move may come between
		t, err = s.changeTournament(ctx, id, cancel)
	}
	if damage, ok := errors.AsType[*Unreadable](err); ok && admin {
		return nil, s.discardFrom(ctx, community, damage)
	}
	if err != nil {
		return nil, err
	}
	for _, id := range ended {
		s.cache.remove(id)
	}
	s.announce(ended...)
	return t, nil
}

func (s *Service) callOffMatches(ctx context.Context, tx Tx, t *Tournament) (ended []ID, err error) {
	for _, slot := range t.Slots {
		if slot.Match == "" || slot.Entrant != Undecided {
			continue
		}
		m, err := s.read(ctx, tx, slot.Match)
		switch {
		case isUnreadable(err):
			err = discard(ctx, tx, slot.Match)
		case err == nil && !m.Status.Over():
			e := s.edit(m)
			e.Outcome = &Outcome{Reason: Cancelled}
			e.settle()
			err = tx.SaveMatch(ctx, m, e.Match)
		}
		if err != nil {
			return nil, err
		}
		ended = append(ended, slot.Match)
	}
	return ended, nil
}

// advance moves the bracket on, in the transaction that ends one of its matches.
func (s *Service) advance(ctx context.Context, tx Tx, e *edit) error {
	_, err := reviseTournament(ctx, tx, e.Tournament, func(t *Tournament) (err error) {
		if t.Status == Running {
			t.record(e.Match)
			e.after, err = s.startPlayable(ctx, tx, t)
		}
		return err
	})
	if isUnreadable(s.report(err)) || errors.Is(err, ErrNotFound) { // the match must end all the same
		return nil
	}
	e.after = append(e.after, e.Tournament)
	return err
}

func (s *Service) startPlayable(ctx context.Context, tx Tx, t *Tournament) (started []ID, err error) {
	for _, n := range t.playable() {
		e, err := s.propose(Proposal{
			Kind: t.Kind, TurnTime: t.TurnTime, Visibility: Local, Language: t.Language,
			Players: Players{t.Entrants[t.Slots[2*n].Entrant], t.Entrants[t.Slots[2*n+1].Entrant]},
		})
		if err != nil {
			return nil, err
		}
		e.Tournament, t.Slots[n].Match = t.ID, e.ID
		e.call(e.Players.With(Person), KickOff)
		e.settle()
		// Nobody is admitted by name: the limit of open matches must not stall a bracket.
		if err := s.admit(ctx, tx, e, Player{}); err != nil {
			return nil, err
		}
		if err := tx.SaveMatch(ctx, nil, e.Match); err != nil {
			return nil, err
		}
		started = append(started, e.ID)
	}
	return started, nil
}
