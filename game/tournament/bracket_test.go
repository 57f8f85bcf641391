package tournament

import (
	"testing"
	"time"

	"kickabout/game"
)

func TestEveryFieldPlaysDownToItsBestSeed(t *testing.T) {
	for n := MinEntrants; n <= MaxEntrants; n++ {
		cup, matches := &Tournament{Status: game.Running, Entrants: make(game.Players, n)}, 0
		for cup.draw(); cup.Status == game.Running; {
			for _, slot := range cup.Playable(time.Time{}) {
				matches++
				cup.Slots[slot].Match = game.NewID()
				cup.Record(&game.Match{ID: cup.Slots[slot].Match, Details: game.Details{Outcome: &game.Outcome{Reason: game.Abandoned}}})
			}
		}
		if matches != n-1 || cup.Slots[1].Entrant != 0 || cup.Slots[3].Entrant != 1 {
			t.Errorf("%d entrants: %d matches, and the final is %v", n, matches, cup.Slots[2:4])
		}
	}
}
