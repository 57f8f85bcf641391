package engine_test

import (
	"os"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

var standard = pitch.Variant{Size: pitch.Standard}

func replay(t testing.TB, history string) pitch.Position {
	steps, err := pitch.ParseDigits(history)
	fixture.Must(t, err)
	p, err := standard.Pitch().Replay(steps)
	fixture.Must(t, err)
	return p
}

func rows(t testing.TB, file string) (all [][]string) {
	table, err := os.ReadFile(file)
	fixture.Must(t, err)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		all = append(all, strings.Split(line, "\t"))
	}
	return all
}

// solves reports whether a turn leads where one of a row's winning turns does.
func solves(t testing.TB, row []string, turn pitch.Steps) bool {
	played := replay(t, row[0]+turn.String())
	return slices.ContainsFunc(strings.Fields(row[3]), func(winning string) bool {
		p := replay(t, row[0]+winning)
		return p.Hash() == played.Hash()
	})
}

func TestSearchPlaysTheQuickestWin(t *testing.T) {
	for _, row := range rows(t, "testdata/tactics.tsv") {
		p := replay(t, row[0])
		if choice := engine.New().Play(
			&p,
			engine.Skill{},
			engine.Limits{Evaluations: 1_000_000},
			nil,
		); !choice.Score.Won() ||
			!solves(t, row, choice.Turn) {
			t.Errorf("%s: played %v at %d", row[0], choice.Turn, choice.Score)
		}
	}
}

// BenchmarkTactics gives each position 200 ms, with an empty cache.
func BenchmarkTactics(b *testing.B) {
	all, solved := rows(b, "testdata/tactics.tsv"), 0
	for b.Loop() {
		for _, row := range all {
			p := replay(b, row[0])
			if solves(
				b,
				row,
				engine.New().Play(&p, engine.Skill{}, engine.Limits{Deadline: time.Now().Add(200 * time.Millisecond)}, nil).Turn,
			) {
				solved++
			}
		}
	}
	b.ReportMetric(float64(solved)/float64(b.N), "solved-of-"+strconv.Itoa(len(all)))
}

func TestSolverFindsExactlyTheWinningTurns(t *testing.T) {
	solver, turns := engine.NewSolver(), pitch.NewTurns(1<<14)
	for _, row := range rows(t, "testdata/tactics.tsv") {
		p := replay(t, row[0])
		n, _ := strconv.Atoi(row[1])
		solver.Reset(network.Embedded(standard), engine.Limits{})
		if solver.WinningTurn(&p, n-1) != nil {
			t.Errorf("%s is won in fewer than %d", row[0], n)
		}
		for turns.Start(&p, 1<<14); turns.Next(); {
			after := replay(t, row[0]+turns.Steps().String())
			if wins := solver.Wins(p.Mover, &after, n-1); wins != solves(t, row, turns.Steps()) {
				t.Errorf("%s then %v: wins %v", row[0], turns.Steps(), wins)
			}
		}
	}
}

func TestALostPositionGetsTheLongestDefence(t *testing.T) {
	solver := engine.NewSolver()
	for _, row := range rows(t, "testdata/tactics.tsv") {
		history := row[0] + strings.Fields(row[3])[0]
		p := replay(t, history)
		n, _ := strconv.Atoi(row[1])
		if n < 3 {
			continue
		}
		p.Play(engine.New().Play(&p, engine.Skill{}, engine.Limits{Evaluations: 1_000_000}, nil).Turn)
		if solver.Reset(network.Embedded(standard), engine.Limits{}); p.Ending != pitch.Running || solver.WinningTurn(&p, n-2) != nil {
			t.Errorf("%s: the defence loses sooner than it must", history)
		}
	}
}

// crowded returns the position with 433,648 turns.
func crowded(t testing.TB) string {
	all := rows(t, "../pitch/testdata/perft.tsv")
	return all[len(all)-1][1]
}

func TestTheCrowdedPositionStaysWithinItsMemory(t *testing.T) {
	var before, after runtime.MemStats
	p := replay(t, crowded(t))
	runtime.ReadMemStats(&before)
	turn := engine.New().Play(&p, engine.Skill{}, engine.Limits{Evaluations: 500_000}, nil).Turn
	runtime.ReadMemStats(&after)
	if next := replay(
		t,
		crowded(t)+turn.String(),
	); next.Mover == p.Mover && next.Ending == pitch.Running ||
		after.TotalAlloc-before.TotalAlloc > 90<<20 {
		t.Errorf("played %v with %d bytes allocated", turn, after.TotalAlloc-before.TotalAlloc)
	}
}

func TestNoSkillConcedesWithASafeTurnAtHand(t *testing.T) {
	e, random, turns := engine.New(), fixture.Random(1), pitch.NewTurns(1<<12)
	for n := range 120 {
		skill := []engine.Skill{{Lapse: 1, Drift: 0.5}, {Lapse: 0.5, Evaluations: 1}, {}}[n%3]
		limits := engine.Limits{Evaluations: 300, Helpers: 1, Spare: func() bool { return true }}
		for p := pitch.Variants[n/3%len(pitch.Variants)].Pitch().Start(pitch.Up); p.Ending == pitch.Running; {
			from, turn := p, e.Play(&p, skill, limits, random).Turn
			for i, d := range turn {
				if !p.Can(d) || p.Step(d) != (i == len(turn)-1) {
					t.Fatalf("%v is not one whole turn", turn)
				}
			}
			for turns.Start(&from, 1<<12); p.Ending != pitch.Running && p.Scorer != from.Mover && turns.Next(); {
				other := from
				if other.Play(turns.Steps()); other.Ending == pitch.Running {
					t.Fatalf("%+v conceded with %v, though %v was safe", skill, turn, turns.Steps())
				}
			}
		}
	}
}
