package tournament

import (
	"math/bits"
	"slices"

	"kickabout/game"
)

// Slot is a place in a knockout's bracket.
type Slot struct {
	Entrant int     `json:"entrant"`         // an index into Entrants, Undecided or Bye
	Match   game.ID `json:"match,omitempty"` // the latest match of the tie that decides it
	Tally
}

// What a slot holds besides an entrant.
const (
	Undecided = -1
	Bye       = -2
)

// draw lays out the first round so that the best seeds get the byes and meet last.
func (t *Tournament) draw() {
	order := []int{0}
	for len(order) < len(t.Entrants) {
		var next []int
		for _, seed := range order {
			next = append(next, seed, 2*len(order)-1-seed)
		}
		order = next
	}
	t.Slots = slices.Repeat([]Slot{{Entrant: Undecided}}, len(order))
	for _, seed := range order {
		if seed >= len(t.Entrants) {
			seed = Bye
		}
		t.Slots = append(t.Slots, Slot{Entrant: seed})
	}
}

// tieFor returns the tie that decides a slot.
func (t *Tournament) tieFor(n int) Tie {
	slot := t.Slots[n]
	tie := Tie{
		Round: t.Rounds() + 1 - bits.Len(uint(n)), Sides: [2]int{t.Slots[2*n].Entrant, t.Slots[2*n+1].Entrant},
		Match: slot.Match, Tally: slot.Tally,
	}
	if slot.Entrant != Undecided {
		tie.Result = wonBy(max(slices.Index(tie.Sides[:], slot.Entrant), 0))
	}
	return tie
}

// fillSlot is the reverse. Where nobody has won, the better seed goes through, unless only the other may still win.
func (t *Tournament) fillSlot(n int, tie Tie) {
	t.Slots[n] = Slot{Entrant: Undecided, Match: tie.Match, Tally: tie.Tally}
	switch {
	case tie.Result == FirstWins, tie.Sides[1] == Bye:
		t.Slots[n].Entrant = tie.Sides[0]
	case tie.Result == SecondWins:
		t.Slots[n].Entrant = tie.Sides[1]
	case tie.Result != Unplayed:
		better, worse := slices.Min(tie.Sides[:]), slices.Max(tie.Sides[:])
		t.Slots[n].Entrant = better
		if t.struck(better) && !t.struck(worse) {
			t.Slots[n].Entrant = worse
		}
	}
}
