package game

import "time"

// doubleTap is the time within which a second press counts as a slip of the finger.
const doubleTap = 400 * time.Millisecond

// WaitingAI returns the AI's seat that must move now, or Nobody.
func (m *Match) WaitingAI() Seat { return (m.Waiting() & m.Players.With(AI)).First() }

// Pause is how long the AI waits before it moves: for people to look, and so that a double tap cannot play the next turn.
func (m *Match) Pause() (wait time.Duration) {
	if paced, ok := m.State.(Paced); ok && !m.hurried() {
		wait = paced.Pause()
	}
	if m.Players.With(Person) != 0 && m.freshTurn() && !m.Simultaneous() {
		wait = max(wait, doubleTap)
	}
	return wait
}

// freshTurn reports that a turn has ended, and that nobody has chosen a move in the next.
func (m *Match) freshTurn() bool {
	return len(m.Log) > 0 && (m.TurnVersion == m.Version || m.Log[len(m.Log)-1].Turn != m.State.Turn())
}

// Slipped reports that a press now would be the second tap of one that has just passed the device to the other player.
func (e *Edit) Slipped() bool {
	sharedDevice := e.Players.Solo() && e.Players.With(AI) == 0
	return sharedDevice && e.freshTurn() && len(e.Log) > e.Given && e.now.Sub(e.latest()) < doubleTap
}

// playRoutine rolls for those who have asked not to be bothered with it.
func (e *Edit) playRoutine() {
	automatic, ok := e.State.(Automatic)
	for ok && e.Outcome == nil && e.Status == Running {
		move, due := automatic.Routine()
		seat := e.State.Waiting().First()
		if !due || !e.skipsRoutine(seat) {
			return
		}
		if err := e.play(seat, move); err != nil {
			return
		}
	}
}

func (m *Match) skipsRoutine(seat Seat) bool {
	p := m.Players[seat]
	return p.Preferences.AutoRoll || p.Role == AI && m.hurried()
}

// hurried reports that nobody in the match wants to watch the AI take its time.
func (m *Match) hurried() bool {
	return m.Players.Where(func(p Player) bool { return (p.Role == Person || p.Role == Guest) && !p.Preferences.FastAI }) == 0
}
