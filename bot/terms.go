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
	small := "-# " + dotted(parts...)
	switch {
	case m.Commitment() == "" || m.Status == game.Open:
		return small
	case m.Status.Over():
		small += "\n-# " + l.T("board.seed", "Seed", string(m.Seed))
	}
	return small + "\n-# " + l.T("board.commitment", "Hash", m.Commitment())
}
