package quoridor

import (
	"errors"
	"slices"
	"testing"
	"time"

	"kickabout/game"
	"kickabout/internal/fixture"
)

func count(b Board, depth int) (n int) {
	if depth == 1 {
		return len(b.actions())
	}
	for _, a := range b.actions() {
		n += count(b.with(a), depth-1)
	}
	return n
}

func TestPublishedCounts(t *testing.T) {
	for depth, want := range []int{131, 16_677, 2_062_264} {
		if got := count(newBoard(), depth+1); got != want {
			t.Errorf("depth %d: %d", depth+1, got)
		}
	}
}

func after(t *testing.T, moves ...game.Move) *State {
	return fixture.Play(t, fixture.Start(t, Rules{}, 2, nil), moves...).State.(*State)
}

func TestJumps(t *testing.T) {
	facing := []game.Move{"e2", "e8", "e3", "e7", "e4", "e6", "e5"}
	for last, want := range map[game.Move][]string{
		"a1h": {"d5", "e4", "e7", "f5"}, "e6h": {"d5", "d6", "e4", "f5", "f6"}, "e5h": {"d5", "e4", "f5"},
	} {
		var got []string
		for _, to := range after(t, append(facing, last)...).PawnMoves(nil) {
			got = append(got, to.String())
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("after %s: %v", last, got)
		}
	}
}

func TestARefusedMoveSaysWhy(t *testing.T) {
	s := after(t, "d1h", "c1v")
	for move, want := range map[game.Move]error{
		"d1v": errCrosses, "e1h": errOverlaps, "e1v": errShutsIn, "i1h": errOffBoard, "e2": errPawn,
		"z9": errUnreadable, "8485": errUnreadable,
	} {
		if err := s.Play(0, move); !errors.Is(err, want) {
			t.Errorf("%s: %v", move, err)
		}
	}
	if s.Stock[0] = 0; !errors.Is(s.Play(0, "a5h"), errNoFences) {
		t.Error("an eleventh fence was placed")
	}
}

func TestBothNotations(t *testing.T) {
	for typed, want := range map[string]game.Move{
		"8486": "e8h", "86-84": "e8h", "E3 H": "e3h", "e3, vertical": "e3v", "0": "a1", "4": "e1", "76": "e9",
		"0121": "a1v",
	} {
		if a, err := ParseAction(typed); err != nil || a.Move() != want {
			t.Errorf("%q: %v, %v", typed, a.Move(), err)
		}
	}
	s := after(t)
	for _, a := range s.actions() {
		if back, err := ParseAction(s.Alias(a.Move())); err != nil || back != a {
			t.Errorf("%s comes back as %s, %v", a.Move(), back.Move(), err)
		}
	}
}

// A search that sees a loss against best play must still stop an opponent who only runs.
func TestADeepSearchDoesNotGiveUpEarly(t *testing.T) {
	s := after(t, "e2", "d9", "e3", "e9", "e4", "d9", "e5", "e9", "e6", "d9", "e7", "c9", "e8")
	s.Stock[1] = 1
	search := searcher{deadline: time.Now().Add(time.Hour), judge: prospects}
	if a := search.best(&s.Board, s.actions(), 8); !a.IsFence {
		t.Errorf("it played %s and let the pawn in", a.Move())
	}
}

func TestTheAINeverShufflesForEver(t *testing.T) {
	for seed := range uint64(12) {
		level := []game.Level{game.Easy, game.Normal}[seed%2]
		if m := fixture.Advance(t, fixture.Start(t, Rules{}, 2, nil), level, seed, 400); m.Outcome == nil {
			t.Errorf("%s against itself has not ended after 400 turns", level)
		}
	}
}
