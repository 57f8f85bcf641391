package pitch

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"
)

func replay(t *testing.T, v Variant, history string) Position {
	t.Helper()
	steps, err := ParseDigits(history)
	if err != nil {
		t.Fatal(err)
	}
	p, err := v.Pitch().Replay(steps)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func countSteps(p *Position, depth int) (n int) {
	for d := range Direction(8) {
		if p.Can(d) && depth == 1 {
			n++
		} else if p.Can(d) {
			next := *p
			next.Step(d)
			n += countSteps(&next, depth-1)
		}
	}
	return n
}

func countTurns(turns *Turns, p *Position, width int) (n int) {
	for turns.Start(p, width); turns.Next(); {
		n++
	}
	return n
}

func TestPublishedCounts(t *testing.T) {
	table, err := os.ReadFile("testdata/perft.tsv")
	if err != nil {
		t.Fatal(err)
	}
	turns := NewTurns(1 << 22)
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		row := strings.Split(line, "\t")
		p := replay(t, Variant{Standard, row[0] == "steps-diagonal-walls"}, row[1])
		depth, _ := strconv.Atoi(row[2])
		got := countSteps(&p, depth)
		if row[0] == "turns" {
			got = countTurns(turns, &p, 1<<22)
		}
		if strconv.Itoa(got) != row[3] {
			t.Errorf("%s: got %d", line, got)
		}
	}
}

// eachPosition visits every position of seeded random rallies on all variants.
func eachPosition(visit func(*Position)) {
	random := rand.New(rand.NewPCG(1, 1))
	for game := range 240 {
		p := Variants[game%len(Variants)].Pitch().Start(Side(game / 6 % 2))
		for p.Ending == Running {
			if d := Direction(random.IntN(8)); p.Can(d) {
				visit(&p)
				p.Step(d)
			}
		}
	}
}

func TestFloodsAgreeWithTheirPortableTwins(t *testing.T) {
	eachPosition(func(p *Position) {
		var fast, slow Reach
		p.Reach(&fast)
		slow.All.Add(p.Ball)
		spreadPortable(&p.open, &p.bouncy, &slow)
		var zone Set
		p.ScoringZone(Down, &zone)
		slowZone := p.Pitch.Goals[Down]
		gatherPortable(&p.open, &p.bouncy, &slowZone)
		if fast != slow || zone != slowZone {
			t.Fatalf("floods differ on %v at %v", p.Pitch.Variant, p.Ball)
		}
	})
}

func TestGeneratedTurnsAreLegalWholeAndFindEveryGoal(t *testing.T) {
	turns := NewTurns(1 << 12)
	eachPosition(func(p *Position) {
		scored := false
		for turns.Start(p, 2); turns.Next(); {
			stepped, played, steps := *p, *p, turns.Steps()
			for i, d := range steps {
				if !stepped.Can(d) || stepped.Step(d) != (i == len(steps)-1) {
					t.Fatalf("step %d of %v is illegal or ends the turn wrongly", i, steps)
				}
			}
			if played.Play(steps); played != stepped {
				t.Fatalf("Play and Step disagree on %v", steps)
			}
			if played.Ending == Running && played.Hash() != turns.Hash() {
				t.Fatalf("the generator has another hash for %v", steps)
			}
			scored = scored || stepped.Ending == Goal
		}
		if scored != p.CanScore() {
			t.Fatalf("generator scores: %v, flood scores: %v", scored, p.CanScore())
		}
	})
}

func TestGeneratorIsBoundedAndDoesNotAllocate(t *testing.T) {
	p, turns := replay(t, Variants[0], "1316753023416536447171644"), NewTurns(1000)
	n := 0
	if allocs := testing.AllocsPerRun(3, func() { n = countTurns(turns, &p, 1<<20) }); allocs > 0 {
		t.Errorf("%v allocations", allocs)
	}
	if n == 0 || n > 1000 || turns.Complete() {
		t.Errorf("%d turns, complete: %v", n, turns.Complete())
	}
}

func TestEndings(t *testing.T) {
	for _, c := range []struct {
		history string
		ending  Ending
		scorer  Side
	}{{"000000", OwnGoal, Up}, {"00000", Running, Up}, {"444444", Goal, Down}, {"07777", Stuck, Down}} {
		p := replay(t, Variants[0], c.history)
		if p.Ending != c.ending || p.Scorer != c.scorer {
			t.Errorf("%s: ending %d for %d", c.history, p.Ending, p.Scorer)
		}
	}
}

func ExamplePosition_Step() {
	p := Variant{Size: Standard}.Pitch().Start(Up)
	fmt.Println(p.Step(N), p.Step(SE), p.Step(W))
	// Output: true true false
}

func TestTheTightestBoundsStillGiveOneWholeTurn(t *testing.T) {
	turns := NewTurns(1)
	eachPosition(func(p *Position) {
		if n := countTurns(turns, p, 1); n != 1 {
			t.Fatalf("%d turns", n)
		}
		stepped, steps := *p, turns.Steps()
		for i, d := range steps {
			if !stepped.Can(d) || stepped.Step(d) != (i == len(steps)-1) {
				t.Fatalf("%v is not one whole turn", steps)
			}
		}
	})
}
