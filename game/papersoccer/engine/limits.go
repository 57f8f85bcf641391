package engine

import (
	"math"
	"time"
)

// Limits bound a search. Zero means no bound of that kind; memory always has one.
type Limits struct {
	Deadline    time.Time
	Evaluations int // with this bound alone and no helpers, a search is repeatable
	// Helpers is how many more cores to use, each for as long as Spare says so.
	Helpers int
	Spare   func() bool
}

func (l Limits) reached(evaluations int) bool {
	return l.Evaluations > 0 && evaluations >= l.Evaluations || !l.Deadline.IsZero() && time.Until(l.Deadline) <= 0
}

// share returns a fraction, above zero, of the evaluations and of the time that is left.
func (l Limits) share(fraction float64) Limits {
	l.Evaluations = int(math.Ceil(fraction * float64(l.Evaluations)))
	if !l.Deadline.IsZero() {
		l.Deadline = time.Now().Add(time.Duration(fraction * float64(time.Until(l.Deadline))))
	}
	return l
}

// reserve sets a fraction of the limits aside for the end.
func (l Limits) reserve(fraction float64) (first, last Limits) {
	last = l.share(fraction)
	last.Deadline = l.Deadline
	return l.share(1 - fraction), last
}
