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

// TurnAge is how long a timed match's turn has run.
func (m *Match) TurnAge(now Instant) time.Duration { return m.Allowance() - m.Deadline.Sub(now) }

// RestartTurn gives the turn that began at a version its whole time again, because a player could not see it until now.
func (e *Edit) RestartTurn(turnVersion int) error {
	return e.extendTurn(turnVersion, e.Allowance(), e.Allowance() < MinTurnTime)
}

// HoldTurn keeps the turn that began at a version from running out, because a player cannot see it.
// After three days of that the match is called off.
func (e *Edit) HoldTurn(turnVersion int) error {
	if err := e.extendTurn(turnVersion, holdStep, true); err != nil {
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
