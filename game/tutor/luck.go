package tutor

import (
	"slices"

	"kickabout/game"
)

// With a die no single step decides much, so a mistake is smaller than in the other games.
const rolledLeastLoss, rolledEffort = 0.03, 2

// weighRolls tells luck from skill. A roll's luck is the best chance with it, less the mean over all faces.
// A step's loss is that best chance, less its own.
func (r *reviewer) weighRolls() error {
	for i, before := range r.positions {
		if err := r.pause(); err != nil {
			return err
		}
		if outcome := before.Outcome(); outcome != nil {
			r.Chances[i] = Share(0, outcome.Winner())
			continue
		}
		mover, expected := before.Waiting().First(), r.judge(before, rolledEffort)[0].Chance
		if r.Chances[i] = ChanceOf(mover, expected); i < len(r.turns) {
			r.weighRoll(i, expected)
		}
	}
	return nil
}

func (r *reviewer) weighRoll(turn int, expected float64) {
	roll, step := r.turns[turn][:1], r.turns[turn][1:]
	rolled := After(r.positions[turn], roll)
	mover, choices := rolled.Waiting().First(), r.judge(rolled, rolledEffort)
	best, played := choices[0], choices[slices.IndexFunc(choices, func(a game.Advice) bool { return slices.Equal(a.Moves, step) })]
	if r.Sides[mover].Luck += best.Chance - expected; len(choices) == 1 {
		return
	}
	r.Sides[mover].add(best.Chance, played.Chance, rolledLeastLoss)
	m := Mistake{Turn: turn, Mover: mover, Played: step, Better: best.Moves, From: best.Chance, To: played.Chance}
	if m.loss() >= rolledLeastLoss {
		if _, scores := decided(After(rolled, best.Moves)); scores {
			m.Line = game.Line{best.Moves}
		}
		r.criticise(m, game.Slip{Before: rolled})
	}
}
