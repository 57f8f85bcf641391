// Package coach holds Quoridor's book of puzzles: it composes them, and judges tries by exact search.
package coach

import (
	_ "embed" // the puzzles
	"math/rand/v2"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
	"kickabout/game/tutor"
)

//go:embed puzzles.txt
var puzzleFile string

// Book returns the embedded puzzles, which kickabout puzzles composed.
func Book() *tutor.Book {
	guess := func(t tutor.Task) float64 { return 600 + 150*float64(t.Turns) }
	composer := func(random *rand.Rand) func() tutor.Task {
		return func() tutor.Task { return firstPuzzle(random) }
	}
	tasks := tutor.ReadTasks(puzzleFile)
	return &tutor.Book{Rules: quoridor.Rules{}, Tasks: tasks, Separator: " ", Judge: judge, Guess: guess, Composer: composer}
}

const (
	// proofEffort bounds the check of every first move of a puzzle, so that a player's try is judged at once.
	proofEffort   = 100_000
	judgingEffort = 20 * proofEffort
	leastTurns    = 3
	mostTurns     = 8
	mostAnswers   = 2
)

// judge reports whether the side that has just moved still wins in so many turns, and gives the longest defence.
func judge(state game.State, _ game.Seat, turns int) (wins bool, defence []game.Move, err error) {
	s := state.(*quoridor.State)
	solver := engine.NewSolver(s.Mover.Other(), judgingEffort)
	if wins = solver.Wins(&s.Board, turns); wins && s.Winner() == game.Nobody {
		defence = []game.Move{game.Move(solver.Defence(&s.Board, turns).String())}
	}
	if solver.Effort < 0 {
		return false, nil, tutor.ErrUnjudged
	}
	return wins, defence, nil
}

// firstPuzzle has a weak engine play itself, and returns the first position that makes a puzzle.
func firstPuzzle(random *rand.Rand) tutor.Task {
	const longestGame, mostFences = 120, 4
	skill := engine.Skill{Evaluations: 8, Temperature: 1, Running: 0.15}
	s := quoridor.Rules{}.Start(game.Setup{}).(*quoridor.State)
	for s.Winner() == game.Nobody && s.Turn() < longestGame {
		if s.Stock[0]+s.Stock[1] <= mostFences && s.Stock[s.Mover] > 0 && s.Distance(s.Mover) < mostTurns {
			if turns := turnsToWin(s); turns > 0 {
				return tutor.Task{Turns: turns, History: s.History()}
			}
		}
		move := engine.Play(&s.Board, board.Moves(&s.Board), skill, time.Time{}, random)
		_ = s.Play(s.Mover, game.Move(move.String())) // the engine's moves are legal
	}
	return tutor.Task{}
}

// turnsToWin returns the fewest turns in which the mover is proven to win. It is 0 unless the position makes
// a puzzle: every first move is judged exactly, few win, and just running does not win, even two turns later.
func turnsToWin(s *quoridor.State) int {
	b, solver := &s.Board, engine.NewSolver(s.Mover, proofEffort)
	if best := engine.Analyse(b, board.Moves(b), engine.Limits{Evaluations: 200})[0]; best.Worth < 0.7 || best.Move == engine.Run(b) {
		return 0
	}
	turns := solver.Fewest(b, mostTurns)
	if turns < leastTurns || turns > mostTurns || solver.Wins(board.After(*b, engine.Run(b)), turns+1) {
		return 0
	}
	answers := slices.DeleteFunc(board.Moves(b), func(m board.Move) bool { return !solver.Wins(board.After(*b, m), turns-1) })
	if solver.Effort < 0 || len(answers) > mostAnswers {
		return 0
	}
	return turns
}
