package engine

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

// ending plays carelessly until so many fences are left in all. It reports whether the game still runs.
func ending(random *rand.Rand, fences int8) (board.Board, bool) {
	b := board.Start()
	for b.Winner() == game.Nobody && b.Stock[0]+b.Stock[1] > fences {
		moves := append(board.Moves(&b), slices.Repeat([]board.Move{Run(&b)}, 60)...)
		board.Make(&b, moves[random.IntN(len(moves))])
	}
	return b, b.Winner() == game.Nobody
}

// plainWins is Solver.Wins by the rules alone.
func plainWins(b *board.Board, seat game.Seat, turns int, known map[board.Key]*[20]int8) bool {
	if b.Winner() != game.Nobody || turns == 0 {
		return b.Winner() == seat
	}
	key := board.KeyOf(b)
	if known[key] == nil {
		known[key] = new([20]int8)
	}
	if known[key][turns] == 0 {
		own, left := b.Mover == seat, turns
		if own {
			left--
		}
		found := slices.ContainsFunc(board.Moves(b), func(m board.Move) bool {
			return plainWins(board.After(*b, m), seat, left, known) == own
		})
		known[key][turns] = map[bool]int8{true: 1, false: -1}[found == own]
	}
	return known[key][turns] > 0
}

func TestRacesAreSolvedAsAPlainSearchSolvesThem(t *testing.T) {
	var s sprint
	var survey board.Survey
	sprints, upsets := 0, 0
	for random := fixture.Random(1); sprints < 1000; {
		b, running := ending(random, 0)
		if !running {
			continue
		}
		r, known := solveRace(b), [2]map[board.Key]*[20]int8{{}, {}}
		for ; b.Winner() == game.Nobody; board.Make(&b, []board.Move{Run(&b), Run(&b), board.Moves(&b)[0]}[random.IntN(3)]) {
			survey.Measure(&b)
			exact, winner := int(*r.at(&b)), b.Mover
			if exact < 0 {
				winner = winner.Other()
			}
			length := max(exact, -exact) - 1
			if turns := (length + 1) / 2; turns > 0 && turns < 20 &&
				(!plainWins(&b, winner, turns, known[winner]) || plainWins(&b, winner, turns-1, known[winner])) {
				t.Fatalf("%+v is not %d", board.KeyOf(&b), exact)
			}
			if plies := s.verdict(&b, &survey); plies*exact < 0 || plies != 0 && (exact == 0 || max(plies, -plies) < length) {
				t.Fatalf("%+v: a sprint of %d, but exactly %d", board.KeyOf(&b), plies, exact)
			} else if plies != 0 {
				sprints++
			}
			if (exact > 0) != (b.Distance(b.Mover) <= b.Distance(b.Mover.Other())) {
				upsets++
			}
		}
	}
	if upsets == 0 {
		t.Error("no race was decided by a jump")
	}
}

func TestTheSolverAgreesWithAPlainSearch(t *testing.T) {
	var answers [2]int
	for random := fixture.Random(2); answers[0] < 40 || answers[1] < 40; {
		b, running := ending(random, 1)
		for running && b.Distance(b.Mover) > 3 {
			board.Make(&b, Run(&b))
			running = b.Winner() == game.Nobody
		}
		for turns := 2; running && turns <= 4; turns++ {
			want := plainWins(&b, b.Mover, turns, map[board.Key]*[20]int8{})
			if NewSolver(b.Mover, 1e6).Wins(&b, turns) != want {
				t.Fatalf("%+v in %d: not %v", board.KeyOf(&b), turns, want)
			}
			answers[map[bool]int{true: 1}[want]]++
		}
	}
}

func TestASearchIsRepeatableAndItsProofsHold(t *testing.T) {
	for random, proofs := fixture.Random(3), 0; proofs < 20; {
		b, running := ending(random, 2)
		if !running {
			continue
		}
		choices := Analyse(&b, board.Moves(&b), Limits{Evaluations: 500})
		if !reflect.DeepEqual(choices, Analyse(&b, board.Moves(&b), Limits{Evaluations: 500})) {
			t.Fatalf("%+v: two searches differ", board.KeyOf(&b))
		}
		if best, solver := choices[0], NewSolver(b.Mover, 1e6); best.Plies > 0 && best.Plies < 14 {
			if proofs++; !solver.Wins(board.After(b, best.Move), best.Plies/2) {
				t.Errorf("%+v: %+v does not win", board.KeyOf(&b), best)
			}
		}
	}
}

func TestBothSeatsSeeTheSameInputs(t *testing.T) {
	var up, down Sight
	for random := fixture.Random(4); len(up.Features) == 0 || random.IntN(50) > 0; {
		b, running := ending(random, 8)
		key := board.KeyOf(&b)
		turned := board.Key{Pawns: [2]board.Square{80 - key.Pawns[1], 80 - key.Pawns[0]}, Stock: [2]int8{key.Stock[1], key.Stock[0]}}
		for f := range key.Fences.All {
			turned.Fences.Add(f ^ 63)
		}
		if turned.Mover = 1 - key.Mover; running {
			up.Look(&b, 0)
			down.Look(new(turned.Board()), 1)
		}
		if !slices.Equal(slices.Sorted(slices.Values(up.Features)), slices.Sorted(slices.Values(down.Features))) {
			t.Fatalf("%+v has other inputs when it is turned", key)
		}
	}
}

func TestAFullGraphEndsTheSearch(t *testing.T) {
	b, s := board.Start(), NewSearcher(Embedded(), MatchStyle, leastSize)
	for range 5 {
		best := s.Search(&b, board.Moves(&b), Limits{Deadline: time.Now().Add(time.Hour)})[0]
		if board.Make(&b, best.Move); best.Visits == 0 || len(s.nodes) > 1<<leastSize {
			t.Fatalf("%d nodes, and %+v", len(s.nodes), best)
		}
	}
}

// BenchmarkEvaluate includes the survey of the board, the inputs and the policy.
func BenchmarkEvaluate(b *testing.B) {
	var positions []board.Board
	for random := fixture.Random(5); len(positions) < 2000; {
		if position, running := ending(random, int8(1+random.IntN(20))); running {
			positions = append(positions, position)
		}
	}
	j := judge{net: Embedded()}
	for i := 0; b.Loop(); i++ {
		position := &positions[i%len(positions)]
		j.survey.Measure(position)
		j.evaluate(position)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "evaluations/s")
}

// BenchmarkSearch plays games at 5,000 evaluations a move.
func BenchmarkSearch(b *testing.B) {
	s, position, evaluations := NewSearcher(Embedded(), MatchStyle, fullSize), board.Start(), 0
	for b.Loop() {
		best := s.Search(&position, board.Moves(&position), Limits{Evaluations: 5000})[0]
		evaluations += s.evaluations
		if board.Make(&position, best.Move); best.Plies != 0 {
			position = board.Start()
			s.reset()
		}
	}
	b.ReportMetric(float64(evaluations)/b.Elapsed().Seconds(), "evaluations/s")
}

func TestAMemoChangesNoResult(t *testing.T) {
	memo, random, limits := new(Memo), fixture.Random(1), Limits{Evaluations: 300}
	for b := board.Start(); b.Winner() == game.Nobody && b.Stock != [2]int8{}; {
		plain := Analyse(&b, board.Moves(&b), limits)
		if remembered := memo.Analyse(&b, board.Moves(&b), limits); !reflect.DeepEqual(plain, remembered) {
			t.Fatalf("%v, and with the memo %v", plain[0], remembered[0])
		}
		board.Make(&b, Draw(plain, 1, random).Move)
	}
}
