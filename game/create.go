package game

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"strconv"
	"time"
)

// Bounds of a match's settings.
const (
	MinTurnTime = time.Minute
	MaxTurnTime = 72 * time.Hour
	MaxName     = 32
)

// Proposal asks for a new match.
type Proposal struct {
	Kind       Kind
	Options    Options
	Players    Players // the host, and who else is to play or Vacant seats
	Host       Seat
	TurnTime   time.Duration // 0 takes the game's own
	Visibility Visibility
	Language   string
	FaceToFace bool
	WithCode   bool // a private match has an invite code anyway
}

// Create makes a match, which starts at once if every seat is taken.
func (s *Service) Create(ctx context.Context, p Proposal) (*Match, error) {
	e, err := s.propose(p)
	if err != nil {
		return nil, err
	}
	e.also = func(tx Tx) error { return s.admit(ctx, tx, e, e.Players[e.Host]) }
	return e.Match, s.commit(ctx, e)
}

func (s *Service) propose(p Proposal) (*edit, error) {
	rules, err := s.Library.Find(p.Kind)
	if err != nil {
		return nil, err
	}
	spec := rules.Spec()
	m := &Match{
		ID: NewID(), Kind: spec.Kind, Status: Open, Visibility: p.Visibility, Revision: 1, Created: s.Now(),
		Players: slices.Clone(p.Players), Rules: rules,
		Details: Details{Seed: Seed(rand.Text()), TurnTime: p.TurnTime, Language: p.Language, Host: p.Host, FaceToFace: p.FaceToFace},
	}
	if m.TurnTime == 0 {
		m.TurnTime = spec.TurnTime
	}
	if m.Options, err = spec.Complete(p.Options); err != nil {
		return nil, err
	}
	if err := m.checkSetup(spec); err != nil {
		return nil, err
	}
	m.Community, m.State = m.Players[m.Host].Place.Community, rules.Start(m.Setup())
	if p.WithCode || p.Visibility == Private && m.Players.With(Vacant) != 0 {
		m.Code = newCode()
	}
	e := &edit{Match: m, now: s.now(), wall: m.Created}
	m.Deadline = e.now.Add(challengeLife(m))
	e.startIfFull()
	return e, nil
}

func (m *Match) checkSetup(spec Spec) (err error) {
	if m.TurnTime < MinTurnTime || m.TurnTime > MaxTurnTime {
		return ErrTurnTime
	}
	if len(m.Players) < 2 || len(m.Players) > spec.MaxSeats {
		return ErrSeats.With("Most", strconv.Itoa(spec.MaxSeats))
	}
	if host := m.Players[m.Host]; spec.Secret && m.Players.Of(host.Actor()) != m.Host.Only() {
		return ErrNoPassAndPlay
	}
	for seat := range m.Players.With(AI).All {
		if m.Players[seat].Level, err = ParseLevel(string(m.Players[seat].Level), spec.Levels); err != nil {
			return err
		}
	}
	return nil
}

// admit holds a person to the limit of open matches, and notes the server's wish for threads.
func (s *Service) admit(ctx context.Context, tx Tx, e *edit, p Player) error {
	if e.before == nil && e.Community != "" && e.Visibility != Private {
		club, err := tx.Club(ctx, e.Community)
		if err != nil {
			return err
		}
		e.OwnRoom = club.Threads
	}
	if p.Role != Person {
		return nil
	}
	open, err := tx.CountOpen(ctx, p.User)
	if err == nil && open >= s.MaxOpen {
		return ErrTooMany.With("Most", strconv.Itoa(s.MaxOpen))
	}
	return err
}

// longWait is how long a challenge must stand before its host is told of the start.
const longWait = 2 * time.Minute

func (e *edit) startIfFull() {
	if e.Players.Where(Player.pending) != 0 {
		return
	}
	e.Status, e.Started, e.State = Running, e.now, e.Rules.Start(e.Setup())
	if e.before != nil && (e.Code != "" || e.wall.Sub(e.Created) > longWait) {
		e.call(e.Host.Only()&e.Players.With(Person), KickOff)
	}
}

func (e *edit) call(seats Seats, reason CallReason) {
	if seats != 0 {
		e.Call = Call{seats, reason, e.Revision}
	}
}

func (e *edit) mustBe(status Status) error {
	switch {
	case e.Status == status:
		return nil
	case e.Status.Over():
		return ErrOver
	case e.Status == Open:
		return ErrNotStarted
	}
	return ErrStarted
}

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
		e.also = func(tx Tx) error { return s.admit(ctx, tx, e, p) }
		return nil
	})
}

// JoinByCode is Join for whoever holds an invite code. Each guesser, a person
// or an address, gets five wrong codes and then one a minute.
func (s *Service) JoinByCode(ctx context.Context, code Code, guesser string, p Player) (*Match, error) {
	refund, wait := s.guesses.Reserve(guesser, s.Now())
	if wait > 0 {
		return nil, ErrGuessing
	}
	id, err := s.Store.MatchByCode(ctx, code)
	if errors.Is(err, ErrNotFound) {
		return nil, ErrBadCode
	}
	refund()
	if err != nil {
		return nil, err
	}
	return s.Join(ctx, id, p)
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
		if e.Players = slices.DeleteFunc(e.Players, Player.pending); len(e.Players) < 2 {
			return ErrTooFew
		}
		e.Host = e.Players.Of(a).First()
		return nil
	})
}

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
		case p.Role == Person:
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
