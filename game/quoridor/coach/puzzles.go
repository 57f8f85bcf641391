// Package coach holds Quoridor's book of puzzles: it composes them, and judges tries by exact search.
package coach

import (
	"context"
	_ "embed" // the puzzles
	"errors"
	"fmt"
	"io"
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

// Book returns the puzzles that Compose made.
func Book() *tutor.Book {
	guess := func(t tutor.Task) float64 { return 600 + 150*float64(t.Turns) }
	return &tutor.Book{Rules: quoridor.Rules{}, Tasks: tutor.ReadTasks(puzzleFile), Separator: " ", Judge: judge, Guess: guess}
}

const (
	// proofEffort bounds the check of every first move of a puzzle, so that a player's try is judged at once.
	proofEffort   = 100_000
	judgingEffort = 20 * proofEffort
	leastTurns    = 3
	mostTurns     = 8
	mostAnswers   = 2
)

var errUnjudged = errors.New("a puzzle's turn could not be judged")

// judge reports whether the side that has just moved still wins in so many turns, and gives the longest defence.
func judge(state game.State, _ game.Seat, turns int) (wins bool, defence []game.Move, err error) {
	s := state.(*quoridor.State)
	solver := engine.NewSolver(s.Mover.Other(), judgingEffort)
	if wins = solver.Wins(position(s), turns); wins && s.Winner() == game.Nobody {
		defence = []game.Move{game.Move(solver.Defence(position(s), turns).String())}
	}
	if solver.Effort < 0 {
		return false, nil, errUnjudged
	}
	return wins, defence, nil
}

// Compose writes count puzzles from self-play, a line each: the turns to win in, and the moves so far.
func Compose(ctx context.Context, out io.Writer, count int, seed uint64) error {
	for random := rand.New(rand.NewPCG(seed, 0)); count > 0 && ctx.Err() == nil; {
		if history, turns := firstPuzzle(random); turns > 0 {
			if _, err := fmt.Fprintln(out, turns, history); err != nil {
				return err
			}
			count--
		}
	}
	return ctx.Err()
}

// firstPuzzle plays a careless game until it comes upon one.
func firstPuzzle(random *rand.Rand) (history string, turns int) {
	const longestGame, mostFences = 120, 4
	skill := engine.Skill{Evaluations: 8, Whim: 1, Haste: 0.15}
	s := quoridor.Rules{}.Start(game.Setup{}).(*quoridor.State)
	for s.Winner() == game.Nobody && s.Turn() < longestGame {
		if s.Stock[0]+s.Stock[1] <= mostFences && s.Stock[s.Mover] > 0 && s.Distance(s.Mover) < mostTurns {
			if turns := Turns(s); turns > 0 {
				return s.History(), turns
			}
		}
		move := engine.Play(position(s), board.Moves(position(s)), skill, time.Time{}, random)
		_ = s.Play(s.Mover, game.Move(move.String())) // the engine's moves are legal
	}
	return "", 0
}

// Turns returns the fewest turns in which a position's mover is proven to win. It is 0 unless that makes
// a puzzle: every first move is judged exactly, few win, and just running does not win, even two turns later.
func Turns(s *quoridor.State) int {
	b, solver := position(s), engine.NewSolver(s.Mover, proofEffort)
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

// position returns a state as the engine has it.
func position(s *quoridor.State) *board.Board {
	b := board.Start()
	for _, placed := range s.Placed {
		board.Make(&b, board.Move(placed.Fence))
	}
	b.Pawns, b.Stock, b.Mover = [2]board.Square{board.Square(s.Pawns[0]), board.Square(s.Pawns[1])}, s.Stock, s.Mover
	return &b
}
