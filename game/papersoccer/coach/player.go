package coach

import (
	"math"
	"math/rand/v2"

	"kickabout/game"
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// player has both sides drift toward one goal, so that the play in front of it begins on an open pitch.
// From there each side pushes forward by short turns, and mostly sees a goal coming.
func player(random *rand.Rand) func(game.State) []game.Move {
	const longestGame, finalThird, care = 45, 3, 0.93
	turns, toward, drifting := pitch.NewTurns(1<<8), pitch.Side(random.IntN(2)), true
	spread, pull := 0.5+2*random.Float64(), 1.5*random.Float64()
	return func(s game.State) []game.Move {
		p := &s.(*papersoccer.State).Rally.Position
		if s.Turn() == longestGame {
			return nil
		}
		drifting = drifting && p.RowsUp(toward) < finalThird
		careful, most := random.Float64() < care, math.Inf(-1)
		var best []game.Move
		for turns.Start(p, 2); turns.Next(); {
			after := *p
			after.Play(turns.Steps())
			appeal := spread*random.NormFloat64() - 0.3*float64(len(turns.Steps())) + pull*float64(after.RowsUp(toward))
			if drifting {
				appeal += float64(after.RowsUp(toward))
			} else {
				appeal += float64(after.RowsUp(p.Mover))
			}
			if after.Ending != pitch.Running || careful && after.CanScore() {
				appeal -= 100
			}
			if appeal > most {
				best, most = papersoccer.Moves(turns.Steps()...), appeal
			}
		}
		return best
	}
}

// outlook asks the network about each of the nearest ways to end the turn.
func outlook(s game.State) (mayWin, mayLose bool) {
	const clear = 2 * nnue.One // in log-odds
	p, turns := &s.(*papersoccer.State).Rally.Position, pitch.NewTurns(1<<8)
	evaluator, best, playable := network.NewEvaluator(network.Embedded(p.Pitch.Variant)), math.MinInt, 0
	var reach pitch.Reach
	for turns.Start(p, 4); turns.Next(); {
		after := *p
		if after.Play(turns.Steps()); after.Ending != pitch.Running || after.CanScore() {
			continue
		}
		after.Reach(&reach)
		logOdds := -evaluator.Evaluate(&after, &reach)
		if best = max(best, logOdds); logOdds > -clear {
			playable++
		}
	}
	return p.CanScore() || best > clear && p.RowsUp(p.Mover) > 0, playable <= 1 && best > -clear
}
