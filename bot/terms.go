package bot

import (
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

// terms is the small print: the game and whatever was chosen for it.
func terms(l text.Language, m *access.View) string {
	parts := []string{l.Game(m.Kind)}
	for _, o := range m.Rules.Spec().Options {
		if value := m.Options[o.Name]; value != o.Values[0] {
			parts = append(parts, choiceName(l, value))
		}
	}
	if !m.Players.Solo() {
		parts = append(parts, l.Pace(m.TurnTime, m.Clock))
	}
	parts = append(parts, l.Stakes(m.Match))
	if m.Assisted {
		parts = append(parts, l.T("board.assisted"))
	}
	if m.Watchers > 0 && !m.Status.Over() {
		parts = append(parts, l.N("board.watchers", m.Watchers))
	}
	return "-# " + dotted(parts...)
}

// diceProof is the hash of the dice's seed and, at the end, the seed. It is "" in a game without dice.
func diceProof(l text.Language, m *game.Match) string {
	if m.Commitment() == "" || m.Started == 0 {
		return ""
	}
	hash := "-# " + l.T("board.commitment", "Hash", m.Commitment())
	if !m.Status.Over() {
		return hash
	}
	return lines("-# "+l.T("board.seed", "Seed", string(m.Seed)), hash)
}
