package tutor

import (
	"cmp"
	"slices"

	"kickabout/game"
)

// Variation is one of a position's best turns, with the play that follows it.
type Variation struct {
	Line game.Line
	// Chance and Forced are the mover's; see game.Advice.
	Chance float64
	Forced int
}

// depthEfforts holds the effort of each depth, from 1.
var depthEfforts = [...]float64{4, 25, 150, 600}

// Deepest is the last depth of an analysis.
const Deepest = len(depthEfforts)

// shown is how many turns an analysis gives.
const shown = 3

// Explore returns the three best turns, best first and alike each time. There are none once the match is over.
// A search spends little on the turns that it does not favour, so each candidate then gets one of its own.
func Explore(coach game.Provable, s game.State, depth int) (best []Variation) {
	const candidates, rootShare = 4, 0.4
	if s.Outcome() != nil {
		return nil
	}
	effort := depthEfforts[depth-1]
	e := explorer{coach.NewJudge(), coach.NewProver(), s, (1 - rootShare) * effort / candidates}
	advice := e.withQuickestWins(e.judge(s, rootShare*effort))
	for _, a := range advice[:min(len(advice), candidates)] {
		best = append(best, e.follow(a))
	}
	slices.SortStableFunc(best, func(a, b Variation) int { return cmp.Compare(b.worth(), a.worth()) })
	best = best[:min(len(best), shown)]
	for i := range best {
		best[i].Line = playOn(e.judge, s, best[i].Line, refutationLength)
	}
	return best
}

// worth puts quick wins first, and quick losses last.
func (v Variation) worth() float64 {
	if v.Forced == 0 {
		return v.Chance
	}
	return v.Chance + 1/float64(v.Forced)
}

type explorer struct {
	judge  game.Judge
	prover game.Prover
	root   game.State
	// effort is for each candidate.
	effort float64
}

// withQuickestWins puts the prover's first, by their shortest turns. The engine stops at its first proof, and may overlook a win.
func (e explorer) withQuickestWins(advice []game.Advice) (all []game.Advice) {
	e.prover.Allow(e.effort)
	turns := fewestTurns(e.prover, e.root, horizon)
	if turns == 0 {
		return advice
	}
	e.prover.Allow(e.effort)
	for _, turn := range e.prover.Turns(e.root) {
		if len(all) < shown && winsAfter(e.prover, e.root.Waiting().First(), After(e.root, turn), turns-1) {
			all = append(all, game.Advice{Moves: turn, Chance: 1, Forced: turns})
		}
	}
	for _, a := range advice {
		if !slices.ContainsFunc(all, func(known game.Advice) bool { return sameTurn(e.root, known.Moves, a.Moves) }) {
			all = append(all, a)
		}
	}
	return all
}

func (e explorer) follow(a game.Advice) Variation {
	mover, after := e.root.Waiting().First(), After(e.root, a.Moves)
	v := Variation{Line: game.Line{a.Moves}}
	if winner, over := decided(after); over {
		v.Chance = Share(mover, winner)
		v.Forced = int(2*v.Chance) - 1
		return v
	}
	reply := e.judge(after, e.effort)[0]
	v.Line, v.Chance, v.Forced = append(v.Line, reply.Moves), 1-reply.Chance, cmp.Or(a.Forced, forcedBefore(reply))
	if v.Forced != 0 {
		v.Chance, v.Forced = float64(max(cmp.Compare(v.Forced, 0), 0)), e.shorten(after, v.Forced)
	}
	return v
}

// forcedBefore turns the proof of a reply into that of the turn before it.
func forcedBefore(reply game.Advice) int {
	if reply.Forced < 0 {
		return 1 - reply.Forced
	}
	return -reply.Forced
}

// shorten looks for a quicker end than the one that the engine has proven.
func (e explorer) shorten(after game.State, forced int) int {
	mover := e.root.Waiting().First()
	e.prover.Allow(e.effort / 4)
	for turns := 1; turns < min(max(forced, -forced), horizon+1) && e.prover.Exact(); turns++ {
		if forced > 0 && winsAfter(e.prover, mover, after, turns-1) {
			return turns
		}
		if forced < 0 && losesAfter(e.prover, mover, after, turns) {
			return -turns
		}
	}
	return forced
}
