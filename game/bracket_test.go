package game

import (
	"testing"
	"time"
)

func TestEveryFieldPlaysDownToItsBestSeed(t *testing.T) {
	for n := MinEntrants; n <= MaxEntrants; n++ {
		cup, matches := &Tournament{Status: Running, Entrants: make(Players, n)}, 0
		for cup.draw(); cup.Status == Running; {
			for _, slot := range cup.playable(time.Time{}) {
				matches++
				cup.Slots[slot].Match = NewID()
				cup.record(&Match{ID: cup.Slots[slot].Match, Details: Details{Outcome: &Outcome{Reason: Abandoned}}})
			}
		}
		if matches != n-1 || cup.Slots[1].Entrant != 0 || cup.Slots[3].Entrant != 1 {
			t.Errorf("%d entrants: %d matches, and the final is %v", n, matches, cup.Slots[2:4])
		}
	}
}
