// Package coach holds Quoridor's book of puzzles, and how they are made.
package coach

import (
	_ "embed" // the puzzles
	"fmt"
	"slices"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
	"kickabout/game/tutor"
)

//go:embed puzzles.txt
var puzzleFile string

// The themes, which the first move tells.
const (
	home   tutor.Theme = "home"   // the last step
	jump   tutor.Theme = "jump"   // over the other pawn, or past it
	block  tutor.Theme = "block"  // a fence that makes the opponent's way longer
	shield tutor.Theme = "shield" // a fence that does not, but keeps one's own way open
	route  tutor.Theme = "route"  // a step where another is as short, or shorter
)

// Book returns the embedded puzzles, which kickabout puzzles composed.
func Book() *tutor.Book {
	return &tutor.Book{
		Rules: quoridor.Rules{}, Tasks: tutor.ReadTasks(puzzleFile), Separator: " ",
		Themes: []tutor.Theme{home, jump, tutor.Defence, block, shield, route},
		Recipe: tutor.Recipe{
			Wins: []int{8, 10, 25, 20, 16, 12, 10, 6}, Defences: []int{20, 8, 5, 3}, ProofEffort: 100, ThemeOf: themeOf, Likeness: likeness,
			Player: player, Outlook: outlook,
		},
	}
}

func themeOf(state game.State, answers [][]game.Move, solution game.Line) tutor.Theme {
	const mostAnswers = 3
	s := state.(*quoridor.State)
	theme := themeOfMove(s, answers[0][0])
	switch {
	case len(answers) > mostAnswers:
		return ""
	case len(solution) == 1 && theme != jump:
		return home
	case theme == block || theme == shield:
		if runningWins(s, len(solution)/2+1) {
			return ""
		}
	}
	return theme
}

// themeOfMove is "" for the one step that leads home soonest, which needs no thought.
func themeOfMove(s *quoridor.State, move game.Move) tutor.Theme {
	effect := s.EffectOf(move)
	asShort := func(to board.Square) bool {
		return to != effect.To && s.EffectOf(game.Move(to.String())).Own <= effect.Own
	}
	switch {
	case effect.IsFence && effect.Other > 0:
		return block
	case effect.IsFence:
		return shield
	case effect.Jumps:
		return jump
	case slices.ContainsFunc(s.PawnMoves(nil), asShort):
		return route
	}
	return ""
}

// runningWins reports that the mover may win without the fence, if two turns later. To call that wrong would teach nothing.
func runningWins(s *quoridor.State, turns int) bool {
	const effort = 100_000
	solver := engine.NewSolver(s.Mover, effort)
	return solver.Wins(board.After(s.Board, engine.Run(&s.Board)), turns+1) || solver.Effort < 0
}

// likeness describes the board as the mover sees it, or as its mirror image if that sorts first.
func likeness(state game.State) string {
	s := state.(*quoridor.State)
	return min(describe(s, false), describe(s, true))
}

func describe(s *quoridor.State, mirrored bool) string {
	place := func(at board.Square, last int) (file, row int) {
		if file, row = at.File(), at.Row(); mirrored {
			file = last - file
		}
		if s.Mover == 1 {
			row = last - row
		}
		return file, row
	}
	var fences []byte
	for _, placed := range s.Placed {
		file, row := place(placed.Square(), board.Size-2)
		fences = append(fences, byte(board.FenceAt(file, row, placed.Upright())))
	}
	slices.Sort(fences)
	for _, seat := range []game.Seat{s.Mover, s.Mover.Other()} {
		file, row := place(s.Pawns[seat], board.Size-1)
		fences = fmt.Appendf(fences, " %d%d%d", file, row, s.Stock[seat])
	}
	return string(fences)
}
