package engine

import (
	"slices"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Solver answers exactly whether a side forces a win within so many of its
// own turns. The network only orders the turns.
type Solver struct {
	judge
	limits  Limits
	plies   []*solverPly
	known   *Cache
	stopped bool
	doubts  int  // answers of "no win" that rest on a list of turns that was cut short
	hasty   bool // only wins are of use, so doubts are not counted

	attacksOnly bool // the side that is to win tries nothing else
}

type solverPly struct {
	turns  *pitch.Turns
	after  pitch.Position
	found  tree
	killer pitch.Steps // the last turn that caused a cut-off at this depth; it is tried first
}

// NewSolver returns a solver; call Reset before use.
func NewSolver() *Solver { return &Solver{known: NewCache(16)} }

// Reset gives the solver a fresh budget.
func (s *Solver) Reset(n *network.Network, limits Limits) {
	s.judge, s.limits, s.stopped, s.doubts = judge{evaluator: network.NewEvaluator(n)}, limits, false, 0
	s.attacksOnly = false
	clear(s.known.slots)
}

// Exact reports that no answer since Reset rests on a bound. A proven win is always
// true; "no win" is certain only while this holds.
func (s *Solver) Exact() bool { return !s.stopped && s.doubts == 0 }

// WinningTurn returns a turn that wins within turns of the mover's own, or nil.
func (s *Solver) WinningTurn(p *pitch.Position, turns int) (winning pitch.Steps) {
	doubts := s.doubts
	s.each(p, 2*turns, func(turn pitch.Steps, after *pitch.Position) bool {
		if s.Wins(p.Mover, after, turns-1) {
			winning, s.doubts = slices.Clone(turn), doubts
		}
		return winning == nil
	})
	return winning
}

// Wins reports whether side, having just played to p, wins with at most so
// many further turns of its own, whatever the opponent does.
func (s *Solver) Wins(side pitch.Side, p *pitch.Position, turns int) bool {
	if p.Ending != pitch.Running {
		return p.Scorer == side
	}
	if turns == 0 || p.CanScore() {
		return false
	}
	doubts := s.doubts
	// A defence that is in doubt is passed over, since a later one may be certain.
	noneHolds := s.each(p, 2*turns+1, func(_ pitch.Steps, after *pitch.Position) bool {
		before := s.doubts
		if s.beats(side, after, turns) || s.doubts > before {
			return true
		}
		s.doubts = doubts
		return false
	})
	return noneHolds && s.doubts == doubts
}

// HoldingTurn returns a turn after which the opponent is certain not to win within so many turns, or nil.
func (s *Solver) HoldingTurn(p *pitch.Position, turns int) (holding pitch.Steps) {
	s.each(p, 2*turns+1, func(turn pitch.Steps, after *pitch.Position) bool {
		doubts, untouchable := s.doubts, turns == 0 && after.Ending == pitch.Running
		if untouchable || !s.beats(p.Mover.Other(), after, turns) && s.doubts == doubts && !s.stopped {
			holding = slices.Clone(turn)
		}
		return holding == nil
	})
	return holding
}

// beats reports whether side wins within so many turns after the opponent's.
func (s *Solver) beats(side pitch.Side, after *pitch.Position, turns int) bool {
	if after.Ending != pitch.Running {
		return after.Scorer == side
	}
	return s.forces(after, turns)
}

// forces reports whether the mover wins within so many turns.
func (s *Solver) forces(p *pitch.Position, turns int) bool {
	if p.CanScore() {
		return true
	}
	if turns == 1 && !p.Pitch.Schoolyard { // only there does a turn win short of the goal
		return false
	}
	// The memo holds n for "wins in n" and -n for "does not win in n".
	if memo, ok := s.known.get(p.Hash()); ok && (memo > 0 && int(memo) <= turns || int(-memo) >= turns) {
		return memo > 0
	}
	memo, doubts := Score(-turns), s.doubts
	if s.WinningTurn(p, turns) != nil {
		memo = -memo
	}
	if s.doubts == doubts {
		s.known.put(p.Hash(), memo)
	}
	return memo > 0
}

func (s *Solver) outOfBudget() bool {
	s.stopped = s.stopped || s.limits.reached(s.evaluations)
	return s.stopped
}

// each calls accept for the turns of p until it returns false, and reports whether all
// turns were listed and accepted. Likely refutations come first, and some turns come twice.
func (s *Solver) each(p *pitch.Position, depth int, accept func(pitch.Steps, *pitch.Position) bool) bool {
	if s.outOfBudget() {
		return false
	}
	for len(s.plies) <= depth {
		s.plies = append(s.plies, &solverPly{turns: pitch.NewTurns(1 << 14)})
	}
	ply := s.plies[depth]
	if ply.after = *p; playsWhole(&ply.after, ply.killer) && !accept(ply.killer, &ply.after) {
		return false
	}
	refused := func(steps pitch.Steps) bool {
		s.evaluations++
		ply.after = *p
		ply.after.Play(steps)
		if accept(steps, &ply.after) {
			return false
		}
		ply.killer = append(ply.killer[:0], steps...)
		return true
	}
	if s.attacksOnly && depth%2 == 0 {
		return s.eachAttack(p, depth, refused)
	}
	if depth >= rankedDepth {
		s.rankSample(ply, p)
		for i := range ply.found.edges {
			if refused(ply.found.turn(&ply.found.edges[i])) {
				return false
			}
		}
		if ply.turns.Complete() {
			return true
		}
	}
	for ply.turns.Start(p, 1<<14); ply.turns.Next(); {
		if refused(ply.turns.Steps()) {
			return false
		}
	}
	if !ply.turns.Complete() && !s.hasty {
		s.doubts++
	}
	return ply.turns.Complete()
}

const (
	rankedDepth = 4 // nearer the horizon, trying a turn is cheaper than ranking it
	sampleWidth = 64
)

// rankSample lists some turns to every destination in ply.found, best first.
func (s *Solver) rankSample(ply *solverPly, p *pitch.Position) {
	ply.found.reset()
	ply.turns.LongTurns = true
	for ply.turns.Start(p, sampleWidth); ply.turns.Next(); {
		s.rank(ply, p, ply.turns.Steps())
	}
	ply.found.sort()
}

// rank adds a turn of p to ply.found, with its score.
func (s *Solver) rank(ply *solverPly, p *pitch.Position, steps pitch.Steps) {
	ply.after = *p
	ply.after.Play(steps)
	ply.found.add(steps, s.turn(p.Mover, &ply.after))
}

// playsWhole plays steps for as long as they are legal, and reports whether they were exactly one turn.
func playsWhole(p *pitch.Position, steps pitch.Steps) bool {
	for i, d := range steps {
		if !p.Can(d) {
			return false
		}
		if p.Step(d) {
			return i == len(steps)-1
		}
	}
	return false
}

// solverDepth bounds the solver's memory; deeper proofs do not finish in a turn's time.
const solverDepth = 6

// quickestWin looks for a forced win from the root within so many turns.
func (s *Searcher) quickestWin(n *network.Network, within int, limits Limits) (Choice, bool) {
	s.solver.Reset(n, limits)
	return s.solver.quickest(&s.root, within)
}

// quickest deepens until it finds a win. The mover of p must have no goal in one.
func (s *Solver) quickest(p *pitch.Position, within int) (Choice, bool) {
	for turns := 2; turns <= within && !s.stopped; turns++ {
		if turn := s.WinningTurn(p, turns); turn != nil {
			return Choice{turn, Win - Score(2*turns-1)}, true
		}
	}
	return Choice{}, false
}

// longestDefence returns the turn that holds out longest from a lost root.
func (s *Searcher) longestDefence(n *network.Network, limits Limits) Choice {
	s.solver.Reset(n, limits)
	defences := s.Choices()
	for turns := 1; turns <= solverDepth; turns++ {
		holds := slices.IndexFunc(defences, func(c Choice) bool {
			after := s.root
			after.Play(c.Turn)
			return after.Ending == pitch.Running && !s.solver.forces(&after, turns)
		})
		if holds < 0 || s.solver.stopped {
			break
		}
		defences = defences[holds:]
	}
	return defences[0]
}
