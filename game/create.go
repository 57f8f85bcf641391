package game

import (
	"cmp"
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
	// Request names the request that asks, if it could be delivered twice.
	Request string
	// Seed is random if it is left out.
	Seed Seed
	// Tournament is the one that the match belongs to, if any.
	Tournament ID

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

// Propose makes a new match, which starts at once if every seat is taken.
func Propose(p Proposal, library Library, at Moment) (*Edit, error) {
	rules, err := library.Find(p.Kind)
	if err != nil {
		return nil, err
	}
	spec := rules.Spec()
	m := &Match{
		ID: IDFor(p.Request), Kind: spec.Kind, Status: Open, Visibility: p.Visibility, Revision: 1, Created: at.Wall,
		Players: slices.Clone(p.Players), Rules: rules,
		Details: Details{
			Seed: cmp.Or(p.Seed, Seed(rand.Text())), TurnTime: p.TurnTime, Clock: p.Clock, Language: p.Language, Host: p.Host,
			FaceToFace: p.FaceToFace, Casual: p.Casual, Overrides: p.Overrides, Edition: Edition, Tournament: p.Tournament,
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
		taste := &m.Players[seat].Preferences
		taste.AutoRoll, taste.FastAI = *cmp.Or(p.Overrides.AutoRoll, &taste.AutoRoll), *cmp.Or(p.Overrides.FastAI, &taste.FastAI)
	}
	m.Community, m.State = m.Players[m.Host].Place.Community, rules.Start(m.Setup())
	if p.From != nil {
		if err := m.playOnFrom(p.From); err != nil {
			return nil, err
		}
	}
	if p.WithCode || p.Visibility == Private && m.Players.With(Vacant) != 0 {
		m.Code = NewCode()
	}
	e := &Edit{Match: m, now: at.Instant, wall: at.Wall}
	m.Deadline = e.now.Add(challengeLife(m))
	e.startIfFull()
	if p.Tournament != "" {
		e.CallPlayers()
	}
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

// longWait is how long a challenge must stand before its host is told of the start.
const longWait = 2 * time.Minute

func (e *Edit) startIfFull() {
	if e.Players.numberAIs(); e.Players.Where(Player.pending) != 0 {
		return
	}
	if e.Status, e.Started = Running, e.now; e.Given == 0 { // the seats may be fewer than were planned
		e.State = e.Rules.Start(e.Setup())
	}
	if e.Before != nil && (e.Code != "" || e.Seek != nil || e.wall.Sub(e.Created) > longWait) {
		e.call(e.Host.Only()&e.Players.With(Person), KickOff)
	}
	e.Seek = nil
}
