package game

import "slices"

// Join seats a player in the seat kept for them, or else in a vacant one.
func (e *Edit) Join(p Player) (Seat, error) {
	if err := e.MustBe(Open); err != nil {
		return Nobody, err
	}
	seat := e.Players.Of(p.Actor()).First()
	if seat == Nobody {
		seat = e.Players.With(Vacant).First()
	}
	switch {
	case seat == Nobody:
		return Nobody, ErrNotInvited
	case !e.Players[seat].pending():
		return Nobody, ErrSeated
	}
	e.Players[seat] = p
	e.startIfFull()
	return seat, nil
}

// Leave takes someone out of a match that has not started. The host withdraws
// it; the only other player declines it; anyone else frees their seat.
func (e *Edit) Leave(a Actor) error {
	seat, err := e.seatIn(a, Open)
	switch {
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
}

// CheckHost returns a refusal unless the actor hosts the match and it has not started.
func (m *Match) CheckHost(a Actor) error {
	if !m.Players.Of(a).Has(m.Host) {
		return ErrNotHost
	}
	return m.MustBe(Open)
}

// AddAI lets the host fill a vacant seat with the AI.
func (e *Edit) AddAI(a Actor, level Level) error {
	if err := e.CheckHost(a); err != nil {
		return err
	}
	seat := e.Players.With(Vacant).First()
	if seat == Nobody {
		return ErrFull
	}
	e.Players[seat] = Player{Role: AI, Level: level}
	e.startIfFull()
	return e.checkSetup(e.Rules.Spec())
}

// Start lets the host begin without the seats that are still empty.
func (e *Edit) Start(a Actor) error {
	if err := e.CheckHost(a); err != nil {
		return err
	}
	e.Players = slices.DeleteFunc(e.Players, Player.pending)
	if len(e.Players) < 2 || e.Given > 0 {
		return ErrTooFew
	}
	e.Host = e.Players.Of(a).First()
	e.startIfFull()
	return nil
}
