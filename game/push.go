package game

import (
	"time"
)

// pushAfter is how long a page that shows the match has to say so.
const pushAfter = 5 * time.Second

// Push tells a seat's person that it is their move, or that their match has begun with someone else's.
type Push struct {
	Seat Seat
	// Reason is YourMove or KickOff.
	Reason CallReason
	// Version is the one at which the turn began.
	Version int
}

// Pushes returns those that a settled edit gives cause for.
func (e *Edit) Pushes() (all []Push) {
	starts := e.Before == nil || e.Before.Status == Open
	if e.Status != Running || e.Players.Solo() || !starts && e.TurnVersion == e.Before.TurnVersion {
		return nil
	}
	for seat := range e.Players.With(Person, Guest).All {
		if e.Waiting().Has(seat) {
			all = append(all, Push{seat, YourMove, e.TurnVersion})
		} else if starts {
			all = append(all, Push{seat, KickOff, e.TurnVersion})
		}
	}
	return all
}

// PushDelay is how long a seat's push waits for a sign that it is not needed.
// A board in the chat cannot say that it is looked at, so someone who has just moved gets the time to move again.
func (e *Edit) PushDelay(seat Seat) time.Duration {
	if p := e.Players[seat]; p.Place.Room != "" && e.JustMoved(p.Actor(), e.now) {
		return max(pushAfter, min(noticeAfter, e.Allowance()/4))
	}
	return pushAfter
}

// IsNews reports that a push is still true, and that its person has not acted on it.
func (m *Match) IsNews(p Push) bool {
	waitedFor := m.Waiting().Has(p.Seat)
	if p.Reason == KickOff { // once it is their move, the push for that says more
		return m.Status == Running && !waitedFor && m.Untouched(p.Seat)
	}
	thisTurn := len(m.Log)
	for thisTurn > 0 && m.Log[thisTurn-1].Turn == m.State.Turn() {
		thisTurn--
	}
	return waitedFor && m.TurnVersion == p.Version && m.turnsIn(m.Log[max(thisTurn, m.Given):], p.Seat) == 0
}
