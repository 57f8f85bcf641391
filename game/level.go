package game

import "slices"

// LevelPlayed is the AI's in a match that one person played against it, or else "".
func (m *Match) LevelPlayed() Level {
	if ai := m.Players.With(AI).First(); ai != Nobody && m.Players.Solo() {
		return m.Players[ai].Level
	}
	return ""
}

// NextLevel is the one to offer after a match against the AI: the next after a win, and the one below after a loss.
func (m *Match) NextLevel() Level {
	levels := m.Rules.Spec().Levels
	next := slices.Index(levels, m.LevelPlayed())
	if next < 0 || m.Status != Finished || m.Outcome.Winner() == Nobody || m.Given > 0 {
		return ""
	}
	next++
	if m.Players[m.Outcome.Winner()].Role == AI {
		next -= 2
	}
	if next < 0 || next == len(levels) {
		return ""
	}
	return levels[next]
}

// HasCoach reports that the game has hints and reviews.
func (m *Match) HasCoach() bool {
	_, ok := m.Rules.(Analyst)
	return ok
}

// Coached reports a match in which there are hints: one person's against the AI.
func (m *Match) Coached() bool { return m.HasCoach() && m.Players.Solo() && m.Players.With(AI) != 0 }
