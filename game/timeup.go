package game

import "slices"

// timeUp ends a turn whose deadline has come.
func (e *Edit) timeUp() error {
	flagged := e.flagged()
	switch {
	case !e.Simultaneous():
		return e.forfeit(e.Waiting().First())
	case flagged == 0:
		return e.closeRound()
	case flagged == e.Waiting() && e.nobodyLockedIn():
		e.abandon()
		return nil
	}
	for seat := range flagged.All {
		if e.Outcome != nil {
			break
		}
		if err := e.forfeit(seat); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edit) forfeit(seat Seat) error {
	switch {
	case e.Simultaneous() && (e.TurnsOf(seat) > 0 || len(e.Players) > 2):
		return e.play(seat, OutOfTime)
	case e.TurnsOf(seat) > 0 || e.rolledByHand(seat):
		return e.play(seat, TimeUp)
	case e.Tournament != "":
		e.Outcome = Victory(seat.Other(), NoShow)
	default:
		e.Outcome = &Outcome{Reason: NoShow}
	}
	return nil
}

// rolledByHand tells a roll in a seat's first turn from an automatic one, which is no sign that the player is there.
func (m *Match) rolledByHand(seat Seat) bool {
	_, moved := m.lastMove(seat.Only())
	return moved && !m.Players[seat].Preferences.AutoRoll
}

func (m *Match) nobodyLockedIn() bool {
	e, moved := m.lastMove(^m.Players.With(AI))
	return !moved || e.Turn < m.State.Turn()
}

// closeRound launches with what was aimed, locked in or not.
func (e *Edit) closeRound() error {
	round, idle := e.State.Turn(), e.nobodyLockedIn()
	for seat, draft := range e.Drafts {
		if draft != "" && e.Waiting().Has(Seat(seat)) {
			idle = false
			if err := e.play(Seat(seat), draft); err != nil {
				return err
			}
		}
	}
	if idle {
		e.IdleRounds++
	}
	switch {
	case e.IdleRounds >= maxIdleRounds:
		e.abandon()
	case e.Outcome != nil || e.State.Turn() != round:
	case e.Tournament != "" && !idle && e.lastRoundOf(e.Waiting().First()) < max(round-1, 0):
		return e.forfeit(e.Waiting().First()) // the whole field waits for each round that they miss
	default:
		return e.play(Nobody, TimeUp)
	}
	return nil
}

// abandon ends a match that nobody plays. In a tournament, whoever kept at it longer goes through.
func (e *Edit) abandon() {
	switch first, second := e.lastRoundOf(0), e.lastRoundOf(1); {
	case e.Tournament == "" || first == second:
		e.Outcome = &Outcome{Reason: Abandoned}
	case first > second:
		e.Outcome = Victory(0, NoShow)
	default:
		e.Outcome = Victory(1, NoShow)
	}
}

// lastRoundOf is -1 for a seat that has not moved.
func (m *Match) lastRoundOf(seat Seat) int {
	if e, moved := m.lastMove(seat.Only()); moved {
		return e.Turn
	}
	return -1
}

func (m *Match) lastMove(seats Seats) (Entry, bool) {
	for _, e := range slices.Backward(m.Log) {
		if seats.Has(e.Seat) {
			return e, true
		}
	}
	return Entry{}, false
}

// TurnsOf counts the turns in which a seat has chosen a move.
func (m *Match) TurnsOf(seat Seat) int { return m.turnsIn(m.Log, seat) }

// Untouched reports that a seat has chosen no move since the match began.
func (m *Match) Untouched(seat Seat) bool { return m.turnsIn(m.Log[m.Given:], seat) == 0 }

func (m *Match) turnsIn(log Log, seat Seat) (turns int) {
	var routine Move
	if automatic, ok := m.State.(Automatic); ok {
		routine, _ = automatic.Routine()
	}
	last := -1
	for _, e := range log {
		if e.Seat == seat && e.Turn != last && e.Move != routine && !e.Move.Shared() {
			turns, last = turns+1, e.Turn
		}
	}
	return turns
}
