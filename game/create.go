package game

import (
	"cmp"
	"context"
	"crypto/rand"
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
	Clock      Clock
	Casual     bool
	Overrides  Overrides
	Visibility Visibility
	Language   string
	FaceToFace bool
	// From is a match to play on from, with the same game, options and number of seats.
	From     *Match
	WithCode bool // a private match has an invite code anyway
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
		Details: Details{
			Seed: Seed(rand.Text()), TurnTime: p.TurnTime, Clock: p.Clock, Language: p.Language, Host: p.Host,
			FaceToFace: p.FaceToFace, Casual: p.Casual, Overrides: p.Overrides, Edition: Edition,
		},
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
	for seat := range m.Players.Of(m.Players[m.Host].Actor()).All {
		taste := &m.Players[seat].Taste
		taste.AutoRoll, taste.FastAI = *cmp.Or(p.Overrides.AutoRoll, &taste.AutoRoll), *cmp.Or(p.Overrides.FastAI, &taste.FastAI)
	}
	m.Community, m.State = m.Players[m.Host].Place.Community, rules.Start(m.Setup())
	if p.From != nil {
		if err := m.playOnFrom(p.From); err != nil {
			return nil, err
		}
	}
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
	if host := m.Players[m.Host]; Offers[Simultaneous](m.Rules) && m.Players.Of(host.Actor()) != m.Host.Only() {
		return ErrNoPassAndPlay
	}
	for seat := range m.Players.With(AI).All {
		if m.Players[seat].Level, err = ParseLevel(string(m.Players[seat].Level), spec.Levels); err != nil {
			return err
		}
	}
	return m.Clock.check()
}

// ErrBarred refuses someone whom a community's admins keep from playing there.
var ErrBarred = &Refusal{Code: "barred", Class: Forbidden}

func refuseBarred(ctx context.Context, from Reader, user UserID, communities ...Community) error {
	for _, community := range slices.Compact(communities) {
		if community == "" || user == "" {
			continue
		}
		if barred, err := extrasOf(from).Barred(ctx, community, user); err != nil || barred {
			return orElse(err, ErrBarred)
		}
	}
	return nil
}

// admit holds a player to bars and to the limit of open matches, and notes the server's wish for threads.
func (s *Service) admit(ctx context.Context, tx Tx, e *edit, p Player) error {
	if e.before == nil && e.Community != "" && e.Visibility != Private {
		club, err := tx.Club(ctx, e.Community)
		if err != nil {
			return err
		}
		e.OwnRoom = club.Threads
	}
	if p.User == "" {
		return nil
	}
	if err := refuseBarred(ctx, tx, p.User, e.Community, p.Home); err != nil {
		return err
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
	if e.Players.numberAIs(); e.Players.Where(Player.pending) != 0 {
		return
	}
	if e.Status, e.Started = Running, e.now; e.Given == 0 { // the seats may be fewer than were planned
		e.State = e.Rules.Start(e.Setup())
	}
	if e.before != nil && (e.Code != "" || e.Seek != nil || e.wall.Sub(e.Created) > longWait) {
		e.call(e.Host.Only()&e.Players.With(Person), KickOff)
	}
	e.Seek = nil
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
