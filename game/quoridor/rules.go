package quoridor

import (
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
	"kickabout/game/quoridor/internal/engine"
)

// Kind names the game.
const Kind game.Kind = "quoridor"

// Rules is Quoridor.
type Rules struct{}

const (
	runner game.Level = "runner"  // only runs its shortest path
	twoPly game.Level = "two-ply" // looks two plies ahead at the difference of the paths
)

var spec = game.Spec{
	Kind:     Kind,
	Levels:   game.Levels,
	Sparring: []game.Level{runner, twoPly},
	MaxSeats: 2,
	TurnTime: 24 * time.Hour,
}

// Spec implements game.Rules.
func (Rules) Spec() game.Spec { return spec }

// anchors follow from the levels' scores against each other, in docs/figures.md.
var anchors = map[game.Level]float64{game.VeryEasy: 750, game.Easy: 1135, game.Normal: 1500, game.Advanced: 1820, game.Hard: 2200}

// Anchor implements game.Anchored.
func (Rules) Anchor(level game.Level) float64 { return anchors[level] }

// Weights implements game.Trained.
func (Rules) Weights(game.Options) string { return engine.File }

// Start implements game.Rules.
func (Rules) Start(setup game.Setup) game.State {
	b := board.Start()
	return &State{Board: b, trail: [][2]Square{b.Pawns}, ends: setup.Edition > 0}
}

// skills are spaced by arena matches; docs/figures.md has the scores.
var skills = map[game.Level]engine.Skill{
	game.VeryEasy: {Evaluations: 1, Temperature: 1, Running: 0.5},
	game.Easy:     {Evaluations: 3, Temperature: 0.7},
	game.Normal:   {Evaluations: 42, Temperature: 0.2},
	game.Advanced: {Evaluations: 750},
	game.Hard:     {},
}

// Think implements game.Rules.
func (Rules) Think(state game.State, _ game.Seat, level game.Level, budget game.Budget) []game.Move {
	s := state.(*State)
	var move board.Move
	switch level {
	case runner:
		move = engine.Run(&s.Board)
	case twoPly:
		move = engine.TwoPly(&s.Board, s.withoutDithering(), budget.Random)
	default:
		move = engine.Play(&s.Board, s.withoutDithering(), skills[level], time.Now().Add(budget.Time), budget.Random)
	}
	return turnOf(move)
}

// withoutDithering returns the moves to choose from. A pawn that keeps coming back to one square may only run or fence.
func (s *State) withoutDithering() []board.Move {
	stays := 0
	for _, pawns := range s.trail {
		if pawns[s.Mover] == s.Pawns[s.Mover] {
			stays++
		}
	}
	run := engine.Run(&s.Board)
	return slices.DeleteFunc(board.Moves(&s.Board), func(m board.Move) bool { return stays > 2 && !m.IsFence() && m != run })
}
