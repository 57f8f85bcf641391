package game

import (
	"errors"
	"slices"
	"time"
)

// Instant is a time on the match clock, in milliseconds. That clock is the wall clock less all the time
// that the bot has been down, so a restart moves every deadline without touching a row.
type Instant int64

// Add returns the instant d later.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d.Milliseconds()) }

// Sub returns the time since an earlier instant.
func (i Instant) Sub(earlier Instant) time.Duration {
	return time.Duration(i-earlier) * time.Millisecond
}

// Moment is one time on both clocks.
type Moment struct {
	Instant Instant
	Wall    time.Time
}

// WallOf returns when an instant falls if the bot stays up.
func (m Moment) WallOf(i Instant) time.Time {
	return time.UnixMilli(m.Wall.UnixMilli()).Add(i.Sub(m.Instant))
}

// ErrUnchanged ends an edit that has nothing to store. It is no failure.
var ErrUnchanged = errors.New("unchanged")

// Edit is a match being changed. Its methods apply the rules to a copy; after an error, throw that away.
type Edit struct {
	*Match
	// Before is the snapshot that the edit began from, or nil for a new match.
	Before *Match

	now     Instant
	wall    time.Time
	quiet   bool // the board stays as it is, so posted buttons stay valid
	settled bool
}

// Edit begins a change. The copy appends to the snapshot's log, so a snapshot may have one edit at a time.
func (m *Match) Edit(at Moment) *Edit {
	next := *m
	next.Players, next.State = slices.Clone(m.Players), m.State.Clone()
	next.Revision++
	// Processes learn of downtime at different moments, and no match may see time go back.
	return &Edit{Match: &next, Before: m, now: max(at.Instant, m.latest()), wall: at.Wall}
}

// latest returns the last instant that a match has on record.
func (m *Match) latest() Instant {
	if len(m.Log) == 0 {
		return m.Started
	}
	return m.Started.Add(m.Log[len(m.Log)-1].At)
}

// Settle completes an edit: it brings status, version and clock in line. Further calls do nothing.
func (e *Edit) Settle() {
	if e.settled {
		return
	}
	e.settled = true
	if !e.quiet {
		e.playRoutine()
		e.Version++
	}
	if e.Outcome != nil && !e.Status.Over() {
		e.end()
	}
	if e.Status == Running {
		e.windClock()
	}
	if e.Before != nil && (e.Deadline != e.Before.Deadline || e.Status.Over()) {
		e.Overdue = 0
	}
	e.Due = e.nextDue()
	if e.Status == Running && e.NoticeAt != 0 {
		e.Due = min(e.Due, e.NoticeAt)
	}
}

func (e *Edit) end() {
	e.Status, e.Ended = Finished, e.wall
	e.Call, e.Drafts, e.Code = Call{}, [MaxSeats]Move{}, ""
	if len(e.Outcome.Ranks) == 0 {
		e.Status = CalledOff
	}
}

// Ends reports that a settled edit ends a stored match.
func (e *Edit) Ends() bool { return e.Status.Over() && e.Before != nil && !e.Before.Status.Over() }

// MustBe returns a refusal unless the match is open, or running, as asked.
func (m *Match) MustBe(status Status) error {
	switch {
	case m.Status == status:
		return nil
	case m.Status.Over():
		return ErrOver
	case m.Status == Open:
		return ErrNotStarted
	}
	return ErrStarted
}

func (e *Edit) call(seats Seats, reason CallReason) {
	if seats != 0 {
		e.Call = Call{seats, reason, e.Revision}
	}
}

// seatIn returns the actor's seat, if they have one and the match has a status.
func (m *Match) seatIn(a Actor, status Status) (Seat, error) {
	seat := m.SeatOf(a)
	if seat == Nobody {
		return Nobody, ErrNotPlaying
	}
	return seat, m.MustBe(status)
}

// CallPlayers tells everyone that the match has begun.
func (e *Edit) CallPlayers() { e.call(e.Players.With(Person), KickOff) }

// KeepVersion says that the edit leaves the board as it is.
func (e *Edit) KeepVersion() { e.quiet = true }

// Now is the edit's time on the match clock.
func (e *Edit) Now() Instant { return e.now }
