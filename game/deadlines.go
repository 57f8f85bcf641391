package game

import (
	"time"
)

const (
	// Lease is how long one process has for a due match before another may take it.
	Lease = 5 * time.Second
	// soloLife ends matches against the AI that nobody comes back to.
	soloLife = 30 * 24 * time.Hour
	// maxIdleRounds is how many rounds in a row may pass with nobody acting.
	maxIdleRounds = 2
)

func challengeLife(m *Match) time.Duration {
	switch {
	case m.Players.Where(Player.isMember)&m.Players.With(Invited) != 0: // one that is connected answers at once
		return 10 * time.Minute
	case m.Players[m.Host].Role == Program:
		return time.Hour
	}
	return 24 * time.Hour
}

// remindAt is halfway through the turn, or after an hour if that comes first.
func (m *Match) remindAt() Instant {
	return m.Deadline.Add(min(m.Allowance()/2, time.Hour) - m.Allowance())
}

func (e *Edit) nextDue() Instant {
	switch {
	case e.Status.Over():
		return 0
	case e.Seek != nil:
		return min(e.now.Add(seekEvery), e.Deadline)
	case e.WaitingAI() != Nobody:
		return min(e.now.Add(e.Pause()+Lease), e.Deadline)
	case e.Timed() && !e.Reminded:
		return e.remindAt()
	}
	return e.Deadline
}

// KeepTime does what has come due: a reminder, a time-up, or the end of a match that nobody plays.
func (e *Edit) KeepTime(sightIn func(Room) Sight) error {
	late := e.now >= e.Deadline
	switch {
	case e.Status.Over() || e.WaitingAI() != Nobody:
		return ErrUnchanged
	case !late && e.Timed() && !e.Reminded && e.now >= e.remindAt():
		e.Reminded, e.NoticeAt, e.quiet = true, 0, true
		e.call(e.Waiting()&e.Players.Where(func(p Player) bool { return p.Role == Person && !p.Preferences.NoReminders }), Reminder)
	case !late:
		e.quiet = true // only Due changes: the claim has moved it
	case e.Status == Open:
		e.Outcome = &Outcome{Reason: Expired}
	case !e.Timed():
		e.Outcome = &Outcome{Reason: Abandoned}
	default:
		return e.endTurn(sightIn)
	}
	return nil
}
