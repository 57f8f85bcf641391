package game

import "time"

// Tempo is a time a turn that the host of a challenge can choose in one tap.
type Tempo string

// The tempos.
const (
	Live Tempo = "live"
	Slow Tempo = "slow"
)

// Tempos lists them.
var Tempos = []Tempo{Live, Slow}

// TurnTime returns the tempo's, or 0 for an unknown one.
func (t Tempo) TurnTime() time.Duration {
	return map[Tempo]time.Duration{Live: 2 * time.Minute, Slow: 24 * time.Hour}[t]
}

var errTermsAgreed = &Refusal{Code: "terms-agreed", Class: Conflict}

// TempoIsOpen reports a challenge whose times nobody but its host has agreed to. A seek's times are what it is matched by.
func (m *Match) TempoIsOpen() bool {
	agreed := m.Players.With(Person, Guest, Program) &^ m.Host.Only()
	return m.Status == Open && m.Seek == nil && m.Clock.Bank == 0 && agreed == 0
}

// SetTempo lets the host change a challenge's time a turn.
func (e *Edit) SetTempo(a Actor, tempo Tempo) error {
	switch err := e.CheckHost(a); {
	case err != nil:
		return err
	case tempo.TurnTime() == 0:
		return ErrTurnTime
	case tempo.TurnTime() == e.TurnTime:
		return ErrUnchanged
	case !e.TempoIsOpen():
		return errTermsAgreed
	}
	life := challengeLife(e.Match)
	if tempo == Live { // hours later its host would not be there
		life = min(life, seekLife)
	}
	e.TurnTime, e.Deadline = tempo.TurnTime(), e.now.Add(life)
	return nil
}
