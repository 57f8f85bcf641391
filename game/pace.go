package game

import "time"

// hurriedCheer is how long a goal stays up for someone who has asked for a fast AI.
const hurriedCheer = 1500 * time.Millisecond

// WaitingAI returns the AI's seat that must move now, or Nobody.
func (m *Match) WaitingAI() Seat { return (m.Waiting() & m.Players.With(AI)).First() }

// Pause is how long the AI waits before it moves, for people to look.
func (m *Match) Pause() time.Duration {
	if paced, ok := m.State.(Paced); ok && !m.hurried() {
		return paced.Pause()
	}
	if m.goalOnShow() {
		return hurriedCheer
	}
	return 0
}

// goalOnShow reports a goal that the next move would wipe, and that there is someone to see it.
func (m *Match) goalOnShow() bool {
	scoring, ok := m.State.(Scoring)
	return ok && scoring.JustScored() && m.Players.With(Person, Guest) != 0
}

// playRoutine rolls for those who have asked not to be bothered with it, except straight after a goal.
func (e *Edit) playRoutine() {
	automatic, ok := e.State.(Automatic)
	for ok && e.Outcome == nil && e.Status == Running {
		move, due := automatic.Routine()
		seat := e.State.Waiting().First()
		if !due || !e.skipsRoutine(seat) || e.goalOnShow() {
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
