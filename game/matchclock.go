package game

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Clock is each player's time for a whole match, and what each of their turns adds. The zero value is no such clock.
type Clock struct {
	Bank      time.Duration `json:"bank"`
	Increment time.Duration `json:"increment"`
}

var errClock = Refuse("clock")

// ParseClock reads minutes and seconds, as in "3+2". An empty text is no clock.
func ParseClock(text string) (Clock, error) {
	text = strings.Join(strings.Fields(text), "")
	if text == "" {
		return Clock{}, nil
	}
	bank, increment, _ := strings.Cut(strings.ReplaceAll(text, "|", "+"), "+")
	minutes, badMinutes := strconv.ParseUint(bank, 10, 16)
	seconds, badSeconds := strconv.ParseUint(increment, 10, 16)
	if badMinutes != nil || badSeconds != nil || minutes == 0 {
		return Clock{}, errClock
	}
	c := Clock{time.Duration(minutes) * time.Minute, time.Duration(seconds) * time.Second}
	return c, c.check()
}

func (c Clock) check() error {
	if c != (Clock{}) && (c.Bank < time.Minute || c.Bank > 3*time.Hour || c.Increment < 0 || c.Increment > 3*time.Minute) {
		return errClock
	}
	return nil
}

func (c Clock) String() string {
	if c.Bank == 0 {
		return ""
	}
	return fmt.Sprintf("%.0f+%.0f", c.Bank.Minutes(), c.Increment.Seconds())
}

// onTheClock returns the seats whose time for the match is running.
func (m *Match) onTheClock() Seats {
	if m.Clock.Bank == 0 {
		return 0
	}
	return m.Waiting() &^ m.Players.With(AI)
}

// firstMoveWait is how long a registered program, which has only so many places, waits for its challenger to begin.
const firstMoveWait = 3 * time.Minute

// Allowance is how long this turn may last in all.
func (m *Match) Allowance() time.Duration {
	allowed := m.TurnTime
	for seat := range m.onTheClock().All {
		allowed = min(allowed, m.Left[seat])
	}
	if m.keepsProgramWaiting() {
		allowed = min(allowed, firstMoveWait)
	}
	return allowed
}

func (m *Match) keepsProgramWaiting() bool {
	programs := m.Players.Where(Player.isMember)
	return programs != 0 && !programs.Has(m.Host) && m.Waiting().Has(m.Host) && m.Untouched(m.Host)
}

// flagged returns the seats that have no time left at the deadline.
func (m *Match) flagged() (seats Seats) {
	for seat := range m.onTheClock().All {
		if m.Left[seat] == m.Allowance() {
			seats |= seat.Only()
		}
	}
	return seats
}

// chargeClocks stops the clocks of those who have just finished their turn.
func (e *Edit) chargeClocks() {
	done := e.Before.onTheClock()
	if e.Before.State.Turn() == e.State.Turn() {
		done &^= e.Waiting()
	}
	used := max(e.Before.Allowance()-e.Before.Deadline.Sub(e.now), 0) // a held turn costs nothing
	for seat := range done.All {
		e.Left[seat] = max(e.Left[seat]-used, 0) + e.Clock.Increment
	}
}

func (e *Edit) windClock() {
	if e.Before == nil || e.Before.Status == Open {
		e.fillClocks()
		e.beginTurn()
		return
	}
	if e.chargeClocks(); e.Before.State.Turn() != e.State.Turn() {
		e.beginTurn()
	} else { // the shortest clock may have stopped
		e.Deadline = e.Deadline.Add(e.Allowance() - e.Before.Allowance())
	}
}

func (e *Edit) fillClocks() {
	if !e.Timed() {
		e.Clock = Clock{}
	}
	for seat := range e.Players {
		e.Left[seat] = e.Clock.Bank
	}
}

func (e *Edit) beginTurn() {
	e.TurnVersion, e.Drafts, e.Deadline, e.Unseen = e.Version, [MaxSeats]Move{}, e.now.Add(e.Allowance()), 0
	if e.Simultaneous() {
		e.Wound = e.Left
	}
	e.Reminded = e.Allowance() < MinTurnTime // with seconds left, a ping comes too late
	if !e.Timed() {
		e.Deadline = e.now.Add(soloLife)
	}
	if e.Call.Reason != KickOff {
		e.Call = Call{}
	}
	e.planNotice()
}
