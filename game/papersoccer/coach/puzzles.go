// Package coach holds paper soccer's book of puzzles: it composes them, and judges tries by exact search.
package coach

import (
	_ "embed" // the puzzles
	"math/rand/v2"
	"slices"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/tutor"
)

var variant = pitch.Variant{Size: pitch.Standard}

//go:embed puzzles.txt
var puzzleFile string

// Book returns the embedded puzzles, which kickabout puzzles composed.
func Book(rules *papersoccer.Rules) *tutor.Book {
	guess := func(t tutor.Task) float64 { return 400 + 350*float64(t.Turns) }
	return &tutor.Book{Rules: rules, Tasks: tutor.ReadTasks(puzzleFile), Judge: judge, Guess: guess, Composer: composer}
}

const (
	// proofEffort bounds the check of every first turn of a puzzle, so that a player's try is judged at once.
	proofEffort = 150_000
	longestTurn = 10
	mostTurns   = 4
)

// judgingEffort is far more than any puzzle's proof takes.
const judgingEffort = 20 * proofEffort

// judge reports whether a seat that has finished a turn still wins in so many more, and gives the longest defence.
func judge(s game.State, seat game.Seat, turns int) (wins bool, defence []game.Move, err error) {
	n, solver, position := network.Embedded(variant), engine.NewSolver(), s.(*papersoccer.State).Rally.Position
	solver.Reset(n, engine.Limits{Evaluations: judgingEffort})
	switch wins = solver.Wins(pitch.Side(seat), &position, turns); {
	case !wins && !solver.Exact():
		err = tutor.ErrUnjudged
	case wins && position.Ending == pitch.Running:
		best := engine.NewSearcher(nil, engine.MatchStyle()).Search(n, &position, engine.Limits{Evaluations: proofEffort})
		defence = papersoccer.Moves(best.Turn...)
	}
	return wins, defence, err
}

// composer takes puzzles from self-play. It holds back those of other lengths, so that the lengths follow a fixed cycle.
func composer(random *rand.Rand) func() tutor.Task {
	player, solver, made := engine.New(), engine.NewSolver(), 0
	var found [mostTurns + 1][]pitch.Steps
	return func() (task tutor.Task) {
		if turns := []int{2, 3, 2, 3, 4}[made%5]; len(found[turns]) > 0 {
			task = tutor.Task{Turns: turns, History: found[turns][0].String()}
			found[turns], made = found[turns][1:], made+1
		} else if history, n := lastPuzzle(solver, playGame(player, random)); n > 0 {
			found[n] = append(found[n], history)
		}
		return task
	}
}

// playGame returns the history before each turn of the side that won.
func playGame(player *engine.Engine, random *rand.Rand) []pitch.Steps {
	var history pitch.Steps
	var before [2][]pitch.Steps
	p := variant.Pitch().Start(pitch.Up)
	for p.Ending == pitch.Running {
		turn := player.Play(&p, engine.Skill{Lapse: 0.05, Evaluations: 300}, engine.Limits{}, random).Turn
		before[p.Mover], history = append(before[p.Mover], history), slices.Concat(history, turn)
		p.Play(turn)
	}
	return before[p.Scorer]
}

// lastPuzzle goes back from the goal while the win can be proven, and returns the longest puzzle on the way.
func lastPuzzle(solver *engine.Solver, histories []pitch.Steps) (puzzle pitch.Steps, turns int) {
	for _, history := range slices.Backward(histories) {
		p, _ := variant.Pitch().Replay(history) // it has been played
		solver.Reset(network.Embedded(variant), engine.Limits{Evaluations: proofEffort})
		n := 1
		for n <= mostTurns && solver.WinningTurn(&p, n) == nil {
			n++
		}
		if n > mostTurns {
			break
		}
		if n > max(turns, 1) && isPuzzle(solver, &p, n) {
			puzzle, turns = history, n
		}
	}
	return puzzle, turns
}

// isPuzzle requires an exact proof, a short winning turn, and that at most a fifth of the turns win.
func isPuzzle(solver *engine.Solver, p *pitch.Position, turns int) bool {
	all, winning, shortest := 0, 0, longestTurn+1
	generator := pitch.NewTurns(1 << 10)
	for generator.Start(p, 1<<10); generator.Next(); all++ {
		after := *p
		after.Play(generator.Steps())
		if solver.Wins(p.Mover, &after, turns-1) {
			winning, shortest = winning+1, min(shortest, len(generator.Steps()))
		}
	}
	return solver.Exact() && generator.Complete() && shortest <= longestTurn && 5*winning <= all
}
