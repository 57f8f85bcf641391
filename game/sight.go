package game

import (
	"cmp"
	"time"
)

const (
	// holdStep is how long a turn is held before its board is looked for again.
	holdStep = time.Hour
	// longestHold ends a match whose board stays out of reach.
	longestHold = 72 * time.Hour
)

// Sight is what is known of a room's board since the turn's deadline has passed.
type Sight uint8

// The sights.
const (
	Unchecked Sight = iota
	InSight
	OutOfReach
)

// OnTheClockIn returns the people in a room whose time is running.
func (m *Match) OnTheClockIn(room Room) Seats {
	if !m.Timed() || room == "" {
		return 0
	}
	return m.Waiting() & m.Players.In(room) & m.Players.With(Person)
}

// endTurn is for a turn that is out of time. Nobody loses for a board that they could not see, so it first marks the match
// as overdue, which has its boards drawn again. Then it waits for their sight, and holds the turn if one is out of reach.
func (e *Edit) endTurn(sightIn func(Room) Sight) error {
	for _, p := range e.Players {
		switch {
		case e.OnTheClockIn(p.Place.Room) == 0:
		case e.Overdue == 0:
			e.Overdue, e.quiet = e.Revision, true
			return nil
		case sightIn(p.Place.Room) == Unchecked:
			return ErrUnchanged
		case sightIn(p.Place.Room) == OutOfReach:
			return e.holdTurn()
		}
	}
	return e.timeUp()
}

// TurnAge is how long a timed match's turn has run.
func (m *Match) TurnAge(now Instant) time.Duration { return m.Allowance() - m.Deadline.Sub(now) }

// RestartTurn gives the turn that began at a version its whole time again, because a player could not see it until now.
func (e *Edit) RestartTurn(turnVersion int) error {
	return e.extendTurn(turnVersion, e.Allowance(), e.Allowance() < MinTurnTime)
}

// holdTurn keeps the turn from running out, because a player cannot see it.
// After three days of that the match is called off.
func (e *Edit) holdTurn() error {
	if err := e.extendTurn(e.TurnVersion, holdStep, true); err != nil {
		return err
	}
	e.Unseen = cmp.Or(e.Unseen, e.now)
	if e.now.Sub(e.Unseen) >= longestHold {
		e.Outcome, e.quiet = &Outcome{Reason: Abandoned}, false
	}
	return nil
}

func (e *Edit) extendTurn(turnVersion int, left time.Duration, skipReminder bool) error {
	if !e.Timed() || e.TurnVersion != turnVersion {
		return ErrUnchanged
	}
	if e.Call.Reason == Reminder {
		e.Call = Call{}
	}
	e.Deadline, e.Reminded = e.now.Add(left), skipReminder
	e.quiet = true
	return nil
}
