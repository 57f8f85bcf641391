package game

import (
	"slices"
)

// UndoPoint returns how much of the log an undo by seat would keep, and
// whether that takes back a finished turn. It is -1 if nothing can be undone.
func (m *Match) UndoPoint(seat Seat) (keep int, wholeTurn bool) {
	last := len(m.Log) - 1
	if !m.Reversible() || !m.Waiting().Has(seat) || last < m.Given {
		return -1, false
	}
	if m.Log[last].Turn == m.State.Turn() {
		return last, false
	}
	for last >= 0 && m.Players[m.Log[last].Seat].Role == AI {
		last--
	}
	if last < m.Given || m.Players.With(AI) == 0 {
		return -1, false
	}
	return max(slices.IndexFunc(m.Log, func(e Entry) bool { return e.Turn == m.Log[last].Turn }), m.Given), true
}

// Undo takes back a step of an unfinished turn or, against the AI, a whole turn.
func (e *Edit) Undo(a Actor, version int) error {
	seat := e.SeatOf(a)
	if err := e.Check(seat, version); err != nil {
		return err
	}
	keep, wholeTurn := e.UndoPoint(seat)
	if keep < 0 {
		return ErrNothingToUndo
	}
	e.Log = slices.Clone(e.Log[:keep])
	e.Assisted = e.Assisted || wholeTurn
	if e.Advised != nil && keep < e.Advised.From { // other moves could lead to a log of that length
		e.Advised = nil
	}
	return e.Replay(e.Rules)
}

// LockedIn returns the index in the log of a seat's orders for this round, or -1.
func (m *Match) LockedIn(seat Seat) int {
	return slices.IndexFunc(m.Log, func(e Entry) bool { return e.Seat == seat && m.Secret(e) })
}

// Unlock takes back the orders of a round that has not been launched, and makes them a draft again.
func (e *Edit) Unlock(a Actor, version int) error {
	seat := e.SeatOf(a)
	i := e.LockedIn(seat)
	switch {
	case seat == Nobody:
		return ErrNotPlaying
	case e.Status.Over():
		return ErrOver
	case version < e.TurnVersion || version > e.Version:
		return ErrStale
	case i < e.Given || e.Out(seat):
		return ErrNothingToUndo
	}
	e.Drafts[seat], e.Left[seat], e.Requests[seat] = e.Log[i].Move, e.Wound[seat], ""
	e.Log = slices.Delete(slices.Clone(e.Log), i, i+1)
	return e.Replay(e.Rules)
}

// Out reports that a seat has been knocked out of a match that goes on.
func (m *Match) Out(seat Seat) bool {
	state, ok := m.State.(Drawable)
	return ok && m.Simultaneous() && !state.StillIn().Has(seat)
}
