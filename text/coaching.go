package text

import (
	"fmt"
	"math"
	"strconv"

	"kickabout/game"
	"kickabout/game/tutor"
)

// Percent writes a chance without its sign.
func Percent(chance float64) string { return fmt.Sprintf("%.0f", 100*chance) }

// Fault says in a sentence what is wrong with a turn. Flipped says that the reader has seat 1 at the bottom.
func (l Language) Fault(f game.Fault, flipped bool) string {
	if flipped {
		f.Post = -f.Post
	}
	post := l.T([]string{"fault.post-left", "fault.post-middle", "fault.post-right"}[f.Post+1])
	return l.N("fault."+string(f.Kind), f.Count, "Versus", strconv.Itoa(f.Versus), "Move", string(f.Move), "Post", post)
}

// Accuracy says how well a side has played, and with a die what its rolls have brought. It is "" for a side that had no choice.
func (l Language) Accuracy(r *tutor.Review, seat game.Seat) string {
	accuracy, known := r.Sides[seat].Accuracy()
	if !known {
		return ""
	}
	return l.T("review.accuracy", "Percent", Percent(accuracy))
}

// Luck sets what a side's rolls have brought against what its steps have lost, in points of chance. It is "" without a die.
func (l Language) Luck(r *tutor.Review, seat game.Seat) string {
	if !r.Rolled {
		return ""
	}
	points := func(chance float64) string { return fmt.Sprintf("%+d", int(math.Round(100*chance))) }
	return l.T("review.luck", "Luck", points(r.Sides[seat].Luck), "Skill", points(-r.Sides[seat].Lost))
}

// LineStep names the position after so many turns of a mistake's line.
func (l Language) LineStep(m tutor.Mistake, shown int) string {
	key := "review.refutation"
	if m.ShowsTheWin() {
		key = "review.missed-line"
	}
	return l.T(key, "Number", strconv.Itoa(shown), "Last", strconv.Itoa(len(m.Line)))
}

// Habit names the mistake that someone makes most, or is "" if there is none.
func (l Language) Habit(h tutor.Habit) string {
	if h.Count == 0 {
		return ""
	}
	return l.T("stats.habit", "Kind", l.T("habit."+string(h.Kind)), "Count", strconv.Itoa(h.Count), "All", strconv.Itoa(h.All))
}

// Variation gives the mover's chance with a turn, or its proven end.
func (l Language) Variation(v tutor.Variation) string {
	switch {
	case v.Forced > 0:
		return l.T("review.wins-in", "Number", strconv.Itoa(v.Forced))
	case v.Forced < 0:
		return l.T("review.loses-in", "Number", strconv.Itoa(-v.Forced))
	}
	return Percent(min(max(v.Chance, 0.01), 0.99)) + "%" // only a proof is certain
}
