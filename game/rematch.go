package game

import (
	"cmp"
	"slices"
)

var errOpponentGone = &Refusal{Code: "opponent-gone", Class: Conflict}

// CheckRematch returns why an actor cannot ask for a rematch, or nil.
func (m *Match) CheckRematch(a Actor) error {
	switch {
	case m.SeatOf(a) == Nobody:
		return ErrNotPlaying
	case !m.Status.Over():
		return ErrNotOver
	case m.Players.With(Forgotten) != 0:
		return errOpponentGone
	}
	return nil
}

// Rematching returns the proposal of the same match, with the seats moved round by one and the others invited.
func (m *Match) Rematching(host Player) Proposal {
	players := slices.Concat(m.Players[1:], m.Players[:1])
	for seat, p := range players {
		players[seat].Origin = Origin{}
		switch {
		case p.is(host.Actor()) && players.IsSecond(Seat(seat)):
			players[seat].Place, players[seat].Home = host.Place, host.Home
		case p.is(host.Actor()):
			players[seat] = host
		case p.Role != AI && p.Role != Vacant:
			players[seat].Role = Invited
		}
	}
	p := Proposal{
		Kind: m.Kind, Options: m.Options, Players: players, Host: players.Of(host.Actor()).First(),
		TurnTime: m.TurnTime, Clock: m.Clock, Visibility: m.Visibility, Language: cmp.Or(host.Language, m.Language),
		FaceToFace: m.FaceToFace, Casual: m.Casual,
	}
	if m.Players[m.Host].is(host.Actor()) {
		p.Overrides = m.Overrides
	}
	return p
}

// LinkRematch notes which match follows this one.
func (e *Edit) LinkRematch(next ID) {
	e.Rematch = next
	e.quiet = true
}
