package tutor

import (
	"slices"

	"kickabout/game"
)

const (
	// reviewEffort, shared among a match's positions, is what a close look at one takes.
	reviewEffort = 1200
	// leastShare caps that, so that a short match is reviewed sooner.
	leastShare = 30
	// These are shares of a close look.
	glanceShare, confirmingShare = 1.0 / 16, 1.0 / 4
)

// weighing holds each position's best turn, and the effort that found it.
type weighing struct {
	*reviewer
	closeLook, jitter float64
	best              []game.Advice
	efforts           []float64
}

// weighTurns glances at every position, and looks closely only where the chances move.
func (r *reviewer) weighTurns(coach game.Provable) error {
	count := len(r.positions)
	w := weighing{reviewer: r, closeLook: reviewEffort / float64(max(count, leastShare)), jitter: coach.Jitter()}
	w.prover, w.best, w.efforts = coach.NewProver(), make([]game.Advice, count), make([]float64, count)
	for looked := true; looked; {
		looked = false
		// Backward, so that an engine with a memory knows what followed.
		for i := range slices.Backward(r.positions) {
			if err := r.pause(); err != nil {
				return err
			}
			looked = w.lookAround(i) || looked
		}
	}
	for i := range r.turns {
		if err := r.pause(); err != nil {
			return err
		}
		w.conclude(i)
	}
	return nil
}

// lookAround reports whether it has searched, since that may show a neighbouring turn in another light.
// A turn that seems to gain is a sign that the glance before it has missed something.
func (w weighing) lookAround(i int) bool {
	glanced := w.look(i, glanceShare*w.closeLook)
	if i == len(w.turns) {
		return glanced
	}
	if loss := w.turn(i).loss(); loss < w.jitter && loss > -2*w.jitter {
		return glanced
	}
	after, before := w.look(i+1, w.closeLook), w.look(i, w.closeLook)
	return after || before || glanced
}

// look reports whether it has searched.
func (w weighing) look(i int, effort float64) bool {
	s := w.positions[i]
	if outcome := s.Outcome(); outcome != nil {
		w.Chances[i] = Share(0, outcome.Winner())
		return false
	}
	if w.efforts[i] >= effort || w.best[i].Forced != 0 {
		return false
	}
	w.best[i], w.efforts[i] = w.judge(s, effort)[0], effort
	w.Chances[i] = ChanceOf(s.Waiting().First(), w.best[i].Chance)
	return true
}

// turn returns one as a mistake, whatever it has lost.
func (w weighing) turn(i int) Mistake {
	mover, best := w.positions[i].Waiting().First(), w.best[i]
	m := Mistake{Turn: i, Mover: mover, Played: w.turns[i], Better: best.Moves, From: best.Chance, To: ChanceOf(mover, w.Chances[i+1])}
	if winner, over := decided(w.positions[i+1]); over {
		m.To = Share(mover, winner)
	}
	return m
}

// conclude counts a turn toward its side's accuracy, and keeps it if it is a mistake.
func (w weighing) conclude(i int) {
	m := w.turn(i)
	if slices.Equal(m.Played, m.Better) { // the engine's own choice loses nothing, whatever came of it
		m.To = m.From
	}
	if m.loss() >= leastLoss { // the better turn must stand a look from the other side
		chance, _ := chanceAfter(w.judge, m.Mover, After(w.positions[i], m.Better), confirmingShare*w.closeLook)
		if chance-m.To < leastLoss/2 {
			m.From = chance
		}
	}
	if w.Sides[m.Mover].add(m.From, m.To, leastLoss); m.loss() >= leastLoss && !sameTurn(w.positions[i], m.Played, m.Better) {
		w.explain(m, w.best[i+1])
	}
}
