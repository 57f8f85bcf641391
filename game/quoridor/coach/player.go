package coach

import (
	"math/rand/v2"
	"time"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
)

// player keeps the race close, since that is where one move decides: whoever leads wastes a turn, and whoever trails plays well.
func player(random *rand.Rand) func(game.State) []game.Move {
	const longestGame = 90
	skill, wasteful := engine.Skill{Evaluations: 1, Temperature: 0.7, Running: 0.4}, 0.5+random.Float64()/2
	return func(state game.State) []game.Move {
		s := state.(*quoridor.State)
		if s.Turn() == longestGame || s.Stock == [2]int8{} && s.Distance(0)+s.Distance(1) > 16 {
			return nil
		}
		moves := board.Moves(&s.Board)
		move := moves[random.IntN(len(moves))]
		if leads := s.Distance(s.Mover) < s.Distance(s.Mover.Other()); !leads || random.Float64() > wasteful {
			if move = engine.Run(&s.Board); s.Stock[s.Mover] > 0 {
				move = engine.Play(&s.Board, moves, skill, time.Time{}, random)
			}
		}
		return []game.Move{game.Move(move.String())}
	}
}

// outlook goes by the race, and by how many fences could still spoil a proof.
func outlook(state game.State) (mayWin, mayLose bool) {
	s := state.(*quoridor.State)
	own, other := s.Distance(s.Mover), s.Distance(s.Mover.Other())
	ownStock, otherStock := int(s.Stock[s.Mover]), int(s.Stock[s.Mover.Other()])
	within := func(steps, fencesAgainst int) bool { return steps <= 2 || steps+2*fencesAgainst <= 7 }
	return within(own, otherStock) && other <= own+2, within(other, ownStock) && other <= 4 && (ownStock > 0 || own <= other+1)
}
