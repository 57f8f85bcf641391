package tournament

import (
	"math"
	"slices"
	"time"

	"kickabout/game"
)

// rematchWait is how long two who have just met wait for other opponents before they meet again.
const rematchWait = 45 * time.Second

// Waiter is an entrant of an arena who is free to play. The tags are a storage format.
type Waiter struct {
	Entrant int       `json:"entrant"`
	Since   time.Time `json:"since"`
}

// Waits reports that a person is in an arena's queue.
func (t *Tournament) Waits(user game.UserID) bool {
	entrant := t.entrant(user)
	return t.Status == game.Running && t.Plays(user) && slices.ContainsFunc(t.Queue, func(w Waiter) bool { return w.Entrant == entrant })
}

// refreshQueue keeps those who have waited longest in front.
func (t *Tournament) refreshQueue(now time.Time) {
	t.Queue = slices.DeleteFunc(t.Queue, func(w Waiter) bool { return t.absent(w.Entrant) })
	placed := make([]bool, len(t.Entrants))
	for _, w := range t.Queue {
		placed[w.Entrant] = true
	}
	for _, tie := range t.Pairings {
		if tie.Result == Unplayed {
			placed[tie.Sides[0]], placed[tie.Sides[1]] = true, true
		}
	}
	for entrant := range t.Entrants {
		if !placed[entrant] && !t.absent(entrant) {
			t.Queue = append(t.Queue, Waiter{entrant, now})
		}
	}
}

// contender is what pairing needs to know of a waiter.
type contender struct {
	Waiter
	points float64
	// last is their latest opponent, or Undecided, and inARow how often they have just met.
	last, inARow int
	// lead is how many more matches they have kicked off than not.
	lead      int
	kickedOff bool // in their latest match
}

func (c contender) justMet(other contender) bool {
	return c.last == other.Entrant && other.last == c.Entrant
}

// contenders is in the order of the queue.
func (t *Tournament) contenders() (queue []contender) {
	all := slices.Repeat([]contender{{last: Undecided}}, len(t.Entrants))
	for _, tie := range t.Pairings {
		for side, entrant := range tie.Sides {
			c := &all[entrant]
			if c.last != tie.Sides[1-side] {
				c.last, c.inARow = tie.Sides[1-side], 0
			}
			c.inARow++
			c.lead += 1 - 2*side
			c.kickedOff = side == 0
		}
	}
	cards := t.cards()
	for _, w := range t.Queue {
		c := all[w.Entrant]
		c.Waiter, c.points = w, cards[w.Entrant].arenaPoints()
		queue = append(queue, c)
	}
	return queue
}

// pairQueue gives each waiter in turn the opponent who fits best, and returns the new ties.
func (t *Tournament) pairQueue(now time.Time) (ready []int) {
	var pairs [][2]contender
	left := t.contenders()
	for len(left) > 2 || len(left) == 2 && !left[0].justMet(left[1]) {
		first := left[0]
		second := slices.MinFunc(left[1:], func(a, b contender) int { return slices.Compare(misfit(first, a), misfit(first, b)) })
		pairs = append(pairs, [2]contender{first, second})
		left = slices.DeleteFunc(left[1:], func(c contender) bool { return c.Entrant == second.Entrant })
	}
	switch last := len(pairs) - 1; {
	case len(left) < 2:
	case last >= 0: // the two who are left have just met, so they change partners with another pair
		pairs = append(pairs, [2]contender{pairs[last][1], left[1]})
		pairs[last][1], left = left[0], nil
	case t.allowRematch(left[0], left[1], now):
		pairs, left = append(pairs, [2]contender(left)), nil
	}
	t.Queue = nil
	for _, c := range left {
		t.Queue = append(t.Queue, c.Waiter)
	}
	for _, pair := range pairs {
		ready = append(ready, len(t.Pairings))
		t.Pairings = append(t.Pairings, Tie{Round: len(t.Pairings) + 1, Sides: sidesOf(pair[0], pair[1])})
	}
	return ready
}

// misfit lists what speaks against a pair, the weightiest first.
func misfit(a, b contender) []float64 {
	count := func(holds bool) float64 {
		if holds {
			return 1
		}
		return 0
	}
	repeats := count(a.last == b.Entrant) + count(b.last == a.Entrant)
	dueTheSameSeat := count(a.lead*b.lead > 0)
	return []float64{repeats, dueTheSameSeat, math.Abs(a.points - b.points), math.Abs(float64(a.Entrant - b.Entrant))}
}

// allowRematch is for the only two who wait. With others in the arena they meet twice in a row at most, and only after a while.
func (t *Tournament) allowRematch(a, b contender, now time.Time) bool {
	present := 0
	for entrant := range t.Entrants {
		if !t.absent(entrant) {
			present++
		}
	}
	allowed := later(a.Since, b.Since).Add(rematchWait)
	switch {
	case present == 2:
		return true
	case min(a.inARow, b.inARow) > 1:
		return false
	case now.Before(allowed):
		t.LookAgain = allowed
		return false
	}
	return true
}

// sidesOf gives the kick-off to whoever has had it less, then to who did not have it last, and then to the first.
func sidesOf(a, b contender) [2]int {
	if a.lead > b.lead || a.lead == b.lead && a.kickedOff && !b.kickedOff {
		a, b = b, a
	}
	return [2]int{a.Entrant, b.Entrant}
}
