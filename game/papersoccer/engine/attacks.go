package engine

import (
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Most early wins that the network misses are made of attacks: turns that end on
// the last two rows before the goal. Kept to those, the solver finds them much sooner.
const (
	attackWidth   = 128
	likelyAttacks = 6 // the best by the network, which are tried even if they force nothing
	fewReplies    = 4
)

// eachAttack passes the attacks of p to refused until that returns true, and reports whether it never did.
func (s *Solver) eachAttack(p *pitch.Position, depth int, refused func(pitch.Steps) bool) bool {
	ply, ranked := s.plies[depth], depth > rankedDepth
	ply.found.reset()
	ply.turns.LongTurns = true
	for ply.turns.Start(p, attackWidth); !s.stopped && ply.turns.Next(); {
		if p.Pitch.RowsUp(p.Mover, ply.turns.End()) < p.Pitch.Length/2-1 {
			continue
		}
		if steps := ply.turns.Steps(); ranked {
			s.rank(ply, p, steps)
		} else if refused(steps) {
			return false
		}
	}
	ply.found.sort()
	for i := range ply.found.edges {
		if s.outOfBudget() {
			break
		}
		turn := ply.found.turn(&ply.found.edges[i])
		if (i < likelyAttacks || s.forcing(ply, p, turn)) && refused(turn) {
			return false
		}
	}
	return true
}

// forcing reports whether a turn leaves few replies that concede no goal.
func (s *Solver) forcing(ply *solverPly, p *pitch.Position, turn pitch.Steps) bool {
	after := *p
	if after.Play(turn); after.Ending != pitch.Running {
		return true
	}
	safe := 0
	for ply.turns.Start(&after, 1<<14); safe <= fewReplies && ply.turns.Next(); {
		s.evaluations++
		ply.after = after
		if ply.after.Play(ply.turns.Steps()); ply.after.Ending == pitch.Running && !ply.after.CanScore() {
			safe++
		}
	}
	return safe <= fewReplies
}

// winByAttacks looks for a forced win from the root.
func (s *Searcher) winByAttacks(n *network.Network, limits Limits) (Choice, bool) {
	s.solver.Reset(n, limits)
	s.solver.attacksOnly = true
	return s.solver.quickest(&s.root, solverDepth)
}

// guard looks for a forced win against the best turn, and against the next best if it finds one.
func (s *Searcher) guard(n *network.Network, limits Limits) {
	s.solver.Reset(n, limits)
	s.solver.attacksOnly = true
	for best := s.tree.best(); !best.score.proven(); best = s.tree.best() {
		after := s.root
		after.Play(s.tree.turn(best))
		reply, wins := s.solver.quickest(&after, solverDepth)
		if !wins {
			return
		}
		s.refute(best, after.Hash(), reply.Score)
		s.growOn(n, limits.share(1.0/3))
	}
}

// refute records that a turn of the root leads to a position which is won for the opponent.
func (s *Searcher) refute(e *edge, hash uint64, won Score) {
	e.score = won.before()
	if e.child != 0 {
		s.tree.nodes[e.child].score = won
	}
	s.cache.put(hash, won)
	s.tree.rescore(&s.tree.nodes[0])
}
