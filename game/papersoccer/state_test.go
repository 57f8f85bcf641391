package papersoccer_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
)

func after(t *testing.T, options game.Options, history string) *game.Match {
	steps, err := pitch.ParseDigits(history)
	fixture.Must(t, err)
	return fixture.Play(t, fixture.Start(t, papersoccer.New(), 2, options), papersoccer.Moves(steps...)...)
}

func TestTypedTurns(t *testing.T) {
	s := after(t, nil, "03").State // west bounces off the middle
	for _, typed := range []string{
		"w se", "W,SE", " west;  South-East ", "63", "6 3", "⬅️↘️", "← ↘", "left > down-right", "w\u00a0se", "w-se",
	} {
		if moves, err := s.Parse(0, typed, false); err != nil || !slices.Equal(moves, []game.Move{"6", "3"}) {
			t.Errorf("%q: %v, %v", typed, moves, err)
		}
	}
	if moves, err := s.Parse(0, "e nw", true); err != nil || !slices.Equal(moves, []game.Move{"6", "3"}) {
		t.Errorf("from the other end: %v, %v", moves, err)
	}
	for typed, want := range map[string]string{
		"w n": "illegal-step Step 2 Text n", "w x": "unknown-step Step 2 Text x", "e e": "turn-over Step 2 Text e",
		"8": "unknown-step Step 1 Text 8",
	} {
		if _, err := s.Parse(0, typed, false); fmt.Sprint(err) != want {
			t.Errorf("%q: %v", typed, err)
		}
	}
}

func TestBestOfThreeRestartsWithTheSideThatConceded(t *testing.T) {
	m := after(t, game.Options{"mode": "best-of-3"}, "000000")
	if s := m.State.(*papersoccer.State); s.Score != [2]int{1, 0} || len(s.Rally.Lines) != 0 || !m.Waiting().Has(1) {
		t.Fatalf("score %v, waiting %b", s.Score, m.Waiting())
	}
	if fixture.Play(t, m, "0", "0", "0", "0", "0", "0"); !m.Outcome.Equal(game.Victory(0, "goal")) {
		t.Errorf("outcome %v", m.Outcome)
	}
}

// goalsInReach walks every undrawn line from the ball, without the bitboards.
func goalsInReach(p *pitch.Position) (reached [2]bool) {
	seen, queue := map[pitch.Point]bool{p.Ball: true}, []pitch.Point{p.Ball}
	for ; len(queue) > 0; queue = queue[1:] {
		for d := range pitch.Direction(8) {
			if to := queue[0].Next(d); p.FreeLines()[queue[0]]>>d&1 != 0 && !seen[to] {
				seen[to], queue = true, append(queue, to)
				reached[0], reached[1] = reached[0] || to.Y() == 0, reached[1] || to.Y() == p.Pitch.Length+2
			}
		}
	}
	return reached
}

// lastingMove tries not to lose the ball, since it takes a long rally to block a goal.
func lastingMove(m *game.Match, random *rand.Rand) (move game.Move) {
	for range 20 {
		move = fixture.AnyMove(m, random)
		if next := m.State.Clone(); next.Play(0, move) == nil && (next.Outcome() == nil || next.Outcome().Reason == "blocked") {
			break
		}
	}
	return move
}

func TestASchoolyardBlockerScoresExactlyWhenAGoalIsCutOff(t *testing.T) {
	random, blocks := fixture.Random(1), 0
	for range 400 {
		for m := after(t, game.Options{"rules": "schoolyard", "size": "small"}, "-"); m.Status == game.Running; {
			mover, turn := m.Waiting().First(), m.State.Turn()
			rally := &fixture.Play(t, m, lastingMove(m, random)).State.(*papersoccer.State).Rally
			cutOff := m.State.Turn() > turn && rally.FreeLines()[rally.Ball] != 0 && goalsInReach(&rally.Position) != [2]bool{true, true}
			if cutOff != m.Outcome.Equal(game.Victory(mover, "blocked")) {
				t.Fatalf("after %v: cut off %v, outcome %v", rally.Steps(), cutOff, m.Outcome)
			} else if cutOff {
				blocks++
			}
		}
	}
	if blocks == 0 {
		t.Error("no match ended in a block")
	}
}

func TestTwoWordsAreOneStepOrTwoWhicheverIsLegal(t *testing.T) {
	for _, typed := range []string{"north east", "up right", "N-E", "north-east", "North_East"} {
		if moves, err := after(t, nil, "").State.Parse(0, typed, false); err != nil || !slices.Equal(moves, []game.Move{"1"}) {
			t.Errorf("%q: %v, %v", typed, moves, err)
		}
	}
	s := after(t, nil, "25").State // north bounces off the middle
	if _, err := s.Parse(0, "north west", false); fmt.Sprint(err) != "two-readings First n,w Second nw" {
		t.Errorf("both are legal: %v", err)
	}
	for typed, want := range map[string][]game.Move{"n,w": {"0", "6"}, "north-west": {"7"}} {
		if moves, err := s.Parse(0, typed, false); err != nil || !slices.Equal(moves, want) {
			t.Errorf("%q: %v, %v", typed, moves, err)
		}
	}
}
