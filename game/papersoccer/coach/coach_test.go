package coach

import (
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

func try(t *testing.T, p *Practice, turn pitch.Steps) {
	for _, move := range papersoccer.Moves(turn...) {
		fixture.Must(t, p.Step(move))
	}
}

func solve(t *testing.T, p *Practice) {
	for solver := engine.NewSolver(); p.Verdict != Solved; {
		now, _, left := p.Position()
		solver.Reset(network.Embedded(variant), engine.Limits{})
		turn := solver.WinningTurn(&now.Rally.Position, left)
		if try(t, p, turn); turn == nil || p.Verdict == Wrong {
			t.Fatalf("%+v: %v does not win", p.Puzzle, turn)
		}
	}
}

func TestEveryPuzzleIsWonInItsTurnsAndNoFewer(t *testing.T) {
	solver, lengths := engine.NewSolver(), map[int]int{}
	for _, puzzle := range Puzzles() {
		now, _, _ := (&Practice{Puzzle: puzzle}).Position()
		solver.Reset(network.Embedded(variant), engine.Limits{})
		if lengths[puzzle.Turns]++; solver.WinningTurn(&now.Rally.Position, puzzle.Turns-1) != nil || !solver.Exact() ||
			solver.WinningTurn(&now.Rally.Position, puzzle.Turns) == nil {
			t.Errorf("%+v is not proven", puzzle)
		}
	}
	if len(lengths) != 3 || min(lengths[2], lengths[3], lengths[4]) < 50 {
		t.Errorf("puzzles by length: %v", lengths)
	}
}

func TestEveryFirstTurnOfEveryPuzzleCanBeJudged(t *testing.T) {
	solver, turns := engine.NewSolver(), pitch.NewTurns(1<<10)
	for _, puzzle := range Puzzles() {
		now, _, _ := (&Practice{Puzzle: puzzle}).Position()
		for turns.Start(&now.Rally.Position, 1<<10); turns.Next(); {
			after := now.Rally.Position
			after.Play(turns.Steps())
			solver.Reset(network.Embedded(variant), engine.Limits{Evaluations: judgingEffort})
			if !solver.Wins(now.Rally.Mover, &after, puzzle.Turns-1) && !solver.Exact() {
				t.Errorf("%+v: %v is in doubt", puzzle, turns.Steps())
			}
		}
	}
}

func TestEveryWinningTurnIsAcceptedAndNoOther(t *testing.T) {
	solver, turns := engine.NewSolver(), pitch.NewTurns(1<<10)
	for _, puzzle := range Puzzles()[:6] {
		now, _, _ := (&Practice{Puzzle: puzzle}).Position()
		solver.Reset(network.Embedded(variant), engine.Limits{})
		for turns.Start(&now.Rally.Position, 1<<10); turns.Next(); {
			p := &Practice{Puzzle: puzzle}
			if try(
				t,
				p,
				turns.Steps(),
			); (p.Verdict != Wrong) != solver.Wins(
				now.Rally.Mover,
				&now.After(turns.Steps()).Rally.Position,
				puzzle.Turns-1,
			) {
				t.Errorf("%+v: %v is judged %s", puzzle, turns.Steps(), p.Verdict)
			}
		}
	}
}

func TestTheDailyPuzzleIsSharedAndCountsOnce(t *testing.T) {
	var mine, yours Practice
	noon := time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)
	yours.StartDaily(noon.Add(11 * time.Hour))
	for range 2 {
		mine.StartDaily(noon)
		solve(t, &mine)
	}
	if mine.Puzzle != yours.Puzzle || mine.Streak != 1 {
		t.Fatalf("%+v and %+v", mine, yours)
	}
	mine.StartExtra()
	solve(t, &mine)
	mine.StartDaily(noon.Add(13 * time.Hour))
	if mine.Puzzle == yours.Puzzle || mine.Streak != 2 {
		t.Errorf("the next day: %+v", mine)
	}
}

func TestComposedPuzzlesCanBeSolved(t *testing.T) {
	var out strings.Builder
	fixture.Must(t, Compose(t.Context(), &out, 1, 9))
	solve(t, &Practice{Puzzle: Puzzle{2, strings.TrimSpace(strings.TrimPrefix(out.String(), "2"))}})
}

func TestReviewFindsAnOwnGoal(t *testing.T) {
	rules := papersoccer.New()
	m := fixture.Play(t, fixture.Start(t, rules, 2, nil), "0", "0", "0", "0", "0", "0")
	r := NewReview(rules, m, game.Budget{Time: 70 * time.Millisecond})
	if len(r.Chances) != 7 || r.Chances[6] != 1 || r.Played.String() == r.Better.String() || r.To >= r.From {
		t.Errorf("%+v", r)
	}
}
