package quoridor

import (
	"errors"
	"slices"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor/internal/board"
)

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
		"d1v": board.ErrCrosses, "e1h": board.ErrOverlaps, "e1v": board.ErrShutsIn, "i1h": errOffBoard, "e2": errPawn,
		"z9": errUnreadable, "8485": errUnreadable,
	} {
		if err := s.Play(0, move); !errors.Is(err, want) {
			t.Errorf("%s: %v", move, err)
		}
	}
	if s.Stock[0] = 0; !errors.Is(s.Play(0, "a5h"), board.ErrNoFences) {
		t.Error("an eleventh fence was placed")
	}
}

func TestBothNotations(t *testing.T) {
	for typed, want := range map[string]game.Move{
		"8486": "e8h", "86-84": "e8h", "E3 H": "e3h", "e3, vertical": "e3v", "0": "a1", "4": "e1", "76": "e9",
		"0121": "a1v", "hd5": "d5h", "VE4": "e4v", "h5": "h5", "h5h": "h5h", "hh5": "h5h",
	} {
		if a, err := ParseAction(typed); err != nil || a.Move() != want {
			t.Errorf("%q: %v, %v", typed, a.Move(), err)
		}
	}
	s := after(t)
	for _, move := range s.Legal(0) {
		if back, err := ParseAction(s.Alias(move)); err != nil || back.Move() != move {
			t.Errorf("%s comes back as %s, %v", move, back.Move(), err)
		}
	}
}

// A search that sees a loss against best play must still stop an opponent who only runs.
func TestADeepSearchDoesNotGiveUpEarly(t *testing.T) {
	s := after(t, "e2", "d9", "e3", "e9", "e4", "d9", "e5", "e9", "e6", "d9", "e7", "c9", "e8")
	s.Stock[1] = 1
	if move := (Rules{}).Think(s, 1, game.Advanced, game.Budget{Time: time.Hour, Random: fixture.Random(1)})[0]; len(move) != 3 {
		t.Errorf("it played %s and let the pawn in", move)
	}
}

func TestTheAINeverShufflesForEver(t *testing.T) {
	for seed := range uint64(12) {
		level := game.Levels[seed%4]
		if m := fixture.Advance(t, fixture.Start(t, Rules{}, 2, nil), level, seed, 400); m.Outcome == nil {
			t.Errorf("%s against itself has not ended after 400 turns", level)
		}
	}
}

func TestOnlyNewMatchesAreDrawnByRepetitionOrLength(t *testing.T) {
	for edition, want := range []int{1000, 8} {
		s := Rules{}.Start(game.Setup{Edition: edition})
		for s.Outcome() == nil && s.Turn() < 1000 {
			fixture.Must(t, s.Play(s.Waiting().First(), []game.Move{"e2", "e8", "e1", "e9"}[s.Turn()%4]))
		}
		if s.Turn() != want {
			t.Errorf("edition %d went on to turn %d", edition, s.Turn())
		}
	}
	s := Rules{}.Start(game.Setup{Edition: 1}).(*State)
	s.turn = longestMatch - 1
	if fixture.Must(t, s.Play(0, "e2")); s.Outcome().Reason != "length" || s.Waiting() != 0 {
		t.Errorf("turn %d: %v", s.turn, s.Outcome())
	}
}
