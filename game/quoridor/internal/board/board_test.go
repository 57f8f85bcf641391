package board

import (
	"errors"
	"math/bits"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
)

func count(b *Board, depth int, s *Survey) (n int) {
	if depth == 1 {
		s.Take(b)
		var buffer [5]Square
		return len(b.PawnMoves(buffer[:0])) + bits.OnesCount64(s.Legal[0]) + bits.OnesCount64(s.Legal[1])
	}
	for _, m := range Moves(b) {
		n += count(After(*b, m), depth-1, s)
	}
	return n
}

func TestPublishedCounts(t *testing.T) {
	for depth, want := range []int{131, 16_677, 2_062_264, 247_569_030} {
		if got := count(new(Start()), depth+1, new(Survey)); got != want {
			t.Errorf("depth %d: %d", depth+1, got)
		}
	}
}

func TestASurveyAgreesWithAFloodForEachFence(t *testing.T) {
	var s Survey
	shutIn := 0
	for seed := range uint64(150) {
		for b, random := Start(), fixture.Random(seed); b.Stock[b.Mover] > 0 && b.Winner() == game.Nobody; {
			s.Take(&b)
			for f := range Fence(128) {
				after, err := After(b, Move(f)), b.CheckFence(f)
				if errors.Is(err, ErrShutsIn) {
					shutIn++
				}
				delays := [2]int8{int8(after.Distance(0) - b.Distance(0)), int8(after.Distance(1) - b.Distance(1))}
				if s.Legal.Has(f) != (err == nil) || err == nil && delays != [2]int8{s.Ways[0].Delays[f], s.Ways[1].Delays[f]} {
					t.Fatalf("%+v, %s: %v, %v", KeyOf(&b), f, err, delays)
				}
			}
			if KeyOf(&b).Board() != b {
				t.Fatalf("%+v does not come back", KeyOf(&b))
			}
			moves := Moves(&b)
			Make(&b, moves[random.IntN([]int{len(moves), len(b.PawnMoves(nil))}[random.IntN(2)])])
		}
	}
	if shutIn == 0 {
		t.Error("no fence would have shut a pawn in")
	}
}
