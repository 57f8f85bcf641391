package engine_test

import (
	"reflect"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// rallies returns every position of some seeded rallies between short searches, from a turn on.
func rallies(v pitch.Variant, count, from int) (all []pitch.Position) {
	e, random := engine.New(), fixture.Random(2)
	for range count {
		for p, turn := v.Pitch().Start(pitch.Up), 0; p.Ending == pitch.Running; turn++ {
			if turn >= from {
				all = append(all, p)
			}
			p.Play(e.Play(&p, engine.Skill{Lapse: 0.2, Care: 1, Evaluations: 200}, engine.Limits{}, random).Turn)
		}
	}
	return all
}

func TestWithoutACacheASearchOwesNothingToEarlierOnes(t *testing.T) {
	used, limits := engine.NewSearcher(nil, engine.MatchStyle()), engine.Limits{Evaluations: 3000}
	for _, v := range pitch.Variants[:2] {
		for _, p := range rallies(v, 1, 15) {
			fresh := engine.NewSearcher(nil, engine.MatchStyle())
			used.Grow(network.Embedded(v), &p, limits)
			fresh.Grow(network.Embedded(v), &p, limits)
			if !reflect.DeepEqual(used.Choices(), fresh.Choices()) {
				t.Fatalf("%v: %v, but afresh %v", v, used.Choices()[0], fresh.Choices()[0])
			}
		}
	}
}

func TestMarginsLetASearchSeeMorePositions(t *testing.T) {
	seen := func(style engine.Style) (positions int) {
		s := engine.NewSearcher(nil, style)
		for _, p := range rallies(standard, 2, 25) {
			s.Grow(network.Embedded(standard), &p, engine.Limits{Evaluations: 10_000})
			s.Walk(func(pitch.Steps, engine.Score, int) { positions++ })
		}
		return positions
	}
	thorough := engine.MatchStyle()
	thorough.Margins = [2]float32{}
	if with, without := seen(engine.MatchStyle()), seen(thorough); with < without*5/4 {
		t.Errorf("%d positions with margins, and %d without", with, without)
	}
}

func TestProbesTryTurnsThatLookBad(t *testing.T) {
	tried := func(style engine.Style) (turns int) {
		s := engine.NewSearcher(nil, style)
		for _, p := range rallies(standard, 2, 25) {
			s.Grow(network.Embedded(standard), &p, engine.Limits{Evaluations: 20_000})
			choices := s.Choices()
			s.Walk(func(steps pitch.Steps, _ engine.Score, _ int) {
				if slices.ContainsFunc(choices, func(c engine.Choice) bool { return slices.Equal(c.Turn, steps) }) {
					turns++
				}
			})
		}
		return turns
	}
	trusting := engine.MatchStyle()
	trusting.Probing = 0
	if with, without := tried(engine.MatchStyle()), tried(trusting); with < without*3/2 {
		t.Errorf("%d first turns were tried with probes, and %d without", with, without)
	}
}

func TestLeavingTurnsOutAndMergingPositionsProvesNothingFalse(t *testing.T) {
	solver, checked := engine.NewSolver(), 0
	for _, v := range pitch.Variants[2:4] {
		n, s := network.Embedded(v), engine.NewSearcher(engine.NewCache(16), engine.MatchStyle())
		for _, p := range rallies(v, 12, 8) {
			s.Grow(n, &p, engine.Limits{Evaluations: 5000})
			best := s.Choices()[0]
			turns := int(engine.Win-best.Score) / 2 // further ones of the winner's
			if !best.Score.Won() || turns == 0 || turns > 3 {
				continue
			}
			after := p
			after.Play(best.Turn)
			solver.Reset(n, engine.Limits{Evaluations: 200_000})
			if wins := solver.Wins(p.Mover, &after, turns); solver.Exact() && !wins {
				t.Fatalf("%v: %v does not win in %d more", v, best.Turn, turns)
			}
			checked++
		}
	}
	if checked < 20 {
		t.Errorf("only %d proofs were checked", checked)
	}
}

// BenchmarkSearch grows trees in the middle of rallies, where matches are decided.
func BenchmarkSearch(b *testing.B) {
	positions, seen := rallies(standard, 2, 25), 0
	for b.Loop() {
		s := engine.NewSearcher(engine.NewCache(19), engine.MatchStyle())
		for _, p := range positions {
			s.Grow(network.Embedded(standard), &p, engine.Limits{Evaluations: 100_000})
			s.Walk(func(pitch.Steps, engine.Score, int) { seen++ })
		}
	}
	b.ReportMetric(float64(seen)/b.Elapsed().Seconds(), "positions/s")
}
