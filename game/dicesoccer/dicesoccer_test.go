package dicesoccer

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
)

// allowed works the rules out cell by cell.
func allowed(s *State) (moves []game.Move) {
	var forced []game.Move
	for piece, from := range s.Board.Pieces[s.Mover] {
		for to := range Cell(Lanes * Ranks) {
			empty := !slices.Contains(s.Board.Pieces[0][:], to) && !slices.Contains(s.Board.Pieces[1][:], to)
			if !to.Exists() || !empty || to.Rank()-from.Rank() != 1-2*int(s.Mover) || abs(to.Lane()-from.Lane()) > 1 {
				continue
			}
			move := game.Move(from.String() + to.String())
			if moves = append(moves, move); Shirt(piece) == s.Die {
				forced = append(forced, move)
			}
		}
	}
	if forced != nil {
		return forced
	}
	return moves
}

func TestRandomMatchesKeepTheRules(t *testing.T) {
	random, reasons := fixture.Random(1), map[game.Reason]int{}
	for n := range 60 {
		m := fixture.Start(t, Rules{}, 2, nil)
		m.Seed = game.Seed(fmt.Sprint(n))
		fixture.Must(t, m.Replay(Rules{}))
		for s := m.State.(*State); m.Status == game.Running; {
			fixture.Play(t, m, Roll)
			sum := sha256.Sum256(fmt.Appendf(nil, "%s:roll:%d", m.Seed, s.Turn()))
			if s.Die != 1+int(binary.BigEndian.Uint32(sum[:])%6) || !errors.Is(s.Play(s.Mover, Roll), errRolled) {
				t.Fatal("the roll is not the one that the manual promises, or can be made again")
			}
			if want := allowed(s); len(want) == 0 || !slices.Equal(s.Legal(s.Mover), want) {
				t.Fatalf("legal: %v, want %v", s.Legal(s.Mover), want)
			}
			mover, score := s.Mover, s.Score
			fixture.Play(t, m, fixture.AnyMove(m, random))
			if reasons[s.Last.Scored]++; s.Mover == mover || (s.Last.Scored != "") != (s.Score[mover] == score[mover]+1) {
				t.Fatalf("%+v led from %v to %v", s.Last, score, s.Score)
			}
		}
		if score := m.State.(*State).Score; score[m.Outcome.Winner()] != 3 {
			t.Fatalf("ended at %v", score)
		}
	}
	if reasons["goal"] == 0 || reasons["no-move"] == 0 {
		t.Errorf("ways of scoring: %v", reasons)
	}
}

func TestLineUpsFillTheSecondAndThirdRanksAtRandom(t *testing.T) {
	seen := map[Board]bool{}
	for setUp := range 50 {
		b := lineUp(chanceOf("SEED").lineUp(setUp))
		if seen[b] = true; b.taken != 1<<2|0x3ff<<5|0x3ff<<30|1<<42 || b.Pieces[0][0].String() != "c1" || b.Pieces[1][0].String() != "c9" {
			t.Fatalf("%+v", b)
		}
	}
	if len(seen) < 50 {
		t.Errorf("%d different line-ups", len(seen))
	}
}

func TestTypedMoves(t *testing.T) {
	for _, typed := range []string{"b3c4", "B3 C4", "b3-c4", "b3 → c4", "b 3 to c 4", "b3, c4"} {
		if moves, err := new(State).Parse(0, typed, false); err != nil || moves[0] != "b3c4" {
			t.Errorf("%q: %v, %v", typed, moves, err)
		}
	}
}
