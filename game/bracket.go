package game

import (
	"errors"
	"math/bits"
	"slices"
	"strings"
	"time"
)

// Bounds of a tournament's field.
const (
	MinEntrants = 3
	MaxEntrants = 32
)

// Tournament is a knockout in one room. The tags are a storage format.
type Tournament struct {
	ID       ID            `json:"id"`
	Revision int           `json:"revision"`
	Status   Status        `json:"status"`
	Kind     Kind          `json:"game"`
	Place    Place         `json:"place"`
	Host     UserID        `json:"host"`
	TurnTime time.Duration `json:"turn_time"`
	Language string        `json:"language"`
	Entrants Players       `json:"entrants"` // best seed first, once it has started
	// Slots is the bracket as a heap: slot 1 is the champion, and slots 2n and
	// 2n+1 meet for slot n. The second half holds the first round.
	Slots []Slot `json:"slots,omitempty"`
}

// Slot is a place in the bracket.
type Slot struct {
	Entrant int `json:"entrant"`         // an index into Entrants, Undecided or Bye
	Match   ID  `json:"match,omitempty"` // the match that decides it
}

// What a slot holds besides an entrant.
const (
	Undecided = -1
	Bye       = -2
)

const tournamentPrefix = "t-"

// IsTournament tells a tournament's ID from a match's.
func (id ID) IsTournament() bool { return strings.HasPrefix(string(id), tournamentPrefix) }

// Rounds is how many rounds a started tournament has.
func (t *Tournament) Rounds() int { return bits.Len(uint(len(t.Slots))) - 2 }

// Champion returns the winner of a finished tournament.
func (t *Tournament) Champion() Player { return t.Entrants[t.Slots[1].Entrant] }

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

// playable gives walkovers, then returns the slots whose match can start.
func (t *Tournament) playable() (slots []int) {
	absent := func(entrant int) bool { return entrant == Bye || t.Entrants[entrant].Role == Forgotten }
	for n := len(t.Slots)/2 - 1; n >= 1; n-- {
		slot, first, second := &t.Slots[n], t.Slots[2*n].Entrant, t.Slots[2*n+1].Entrant
		switch {
		case slot.Entrant != Undecided || slot.Match != "" || first == Undecided || second == Undecided:
		case absent(second):
			slot.Entrant = first
		case absent(first):
			slot.Entrant = second
		default:
			slots = append(slots, n)
		}
	}
	if t.Slots[1].Entrant != Undecided {
		t.Status = Finished
	}
	return slots
}

// record enters a match's result. A drawn or cancelled match is played again;
// if nobody came, the better seed goes through.
func (t *Tournament) record(m *Match) {
	n := slices.IndexFunc(t.Slots, func(s Slot) bool { return s.Match == m.ID })
	switch winner := m.Outcome.Winner(); {
	case n < 0:
	case winner != Nobody:
		t.Slots[n].Entrant = t.Slots[2*n+int(winner)].Entrant
	case m.Outcome.Reason == Abandoned:
		t.Slots[n].Entrant = min(t.Slots[2*n].Entrant, t.Slots[2*n+1].Entrant)
	default:
		t.Slots[n].Match = ""
	}
}

func (t *Tournament) entrant(user UserID) int {
	return slices.IndexFunc(t.Entrants, func(p Player) bool { return p.User == user })
}

func (t *Tournament) forget(user UserID) error {
	if t.Host == user {
		t.Host = ""
	}
	if i := t.entrant(user); i >= 0 && t.Status == Open {
		t.Entrants = slices.Delete(t.Entrants, i, i+1)
	} else if i >= 0 {
		t.Entrants[i] = Player{Role: Forgotten}
	}
	return nil
}

// Check returns an error if a stored tournament does not hold together.
func (t *Tournament) Check() error {
	started := t.Status == Running || t.Status == Finished
	stray := func(s Slot) bool { return s.Entrant < Bye || s.Entrant >= len(t.Entrants) }
	switch {
	case !t.ID.IsTournament() || t.Kind == "":
		return errors.New("its settings are missing")
	case started && (len(t.Slots) < 4 || bits.OnesCount(uint(len(t.Slots))) != 1 || slices.ContainsFunc(t.Slots, stray)):
		return errors.New("its bracket does not fit its entrants")
	case t.Status == Finished && t.Slots[1].Entrant < 0:
		return errors.New("it is finished, but has no champion")
	}
	return nil
}
