package lesson

import "kickabout/game"

// Tip explains one thing in a first match. Its text is tip.TIP.
type Tip string

// Attack is for a game with two ends. Tips turns it into the direction that the player sees.
const Attack Tip = "attack"

// Tips returns what to explain to a seat now, on a board that has a seat at its bottom.
func Tips(m *game.Match, seat, bottom game.Seat) []Tip {
	teacher, teaches := m.Rules.(Teacher)
	if !teaches || m.Status != game.Running {
		return nil
	}
	tips := teacher.Course().Tips(m, seat)
	for i, tip := range tips {
		switch {
		case tip == Attack && seat == bottom:
			tips[i] = "attack-up"
		case tip == Attack:
			tips[i] = "attack-down"
		}
	}
	return tips
}

// Occasion is a kind of position that calls for a tip to its mover.
type Occasion struct {
	Tip   Tip
	Holds func(game.State) bool
}

// Always is the occasion of a tip for the first move.
func Always(game.State) bool { return true }

// FirstOccasions returns the tips whose occasion a seat has now, and has had at none of its earlier moves.
// It replays the match, so it is for a game without secrets.
func FirstOccasions(m *game.Match, seat game.Seat, occasions []Occasion) (tips []Tip) {
	if !m.Waiting().Has(seat) {
		return nil
	}
	met := make([]bool, len(occasions))
	past := m.Rules.Start(m.Setup())
	for played, entry := range m.Log {
		for i, occasion := range occasions {
			met[i] = met[i] || played >= m.Given && entry.Seat == seat && occasion.Holds(past)
		}
		if past.Play(entry.Seat, entry.Move) != nil {
			return nil
		}
	}
	for i, occasion := range occasions {
		if !met[i] && occasion.Holds(m.State) {
			tips = append(tips, occasion.Tip)
		}
	}
	return tips
}
