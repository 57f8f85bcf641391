package tutor

import (
	"slices"

	"kickabout/game"
)

// Review is what the engine makes of a match. The tags are a storage format.
type Review struct {
	// Chances holds seat 0's chance before each turn, and at the end.
	Chances []float64 `json:"chances"`
	// Mistakes holds both sides', in the order of the match.
	Mistakes []Mistake `json:"mistakes"`
	Sides    [2]Side   `json:"sides"`
	// Rolled says that the game has a die, and so each side's luck.
	Rolled bool `json:"rolled,omitempty"`
}

// mostTurns is how many a review covers.
const mostTurns = 300

// NewReview judges a match's whole turns, deterministically. It returns nil if there are none.
// It calls pause before each position, and gives up with its error.
func NewReview(coach game.Analyst, m *game.Match, pause func() error) (*Review, error) {
	positions, turns := split(m)
	if len(turns) == 0 {
		return nil, nil
	}
	r := &reviewer{coach: coach, judge: coach.NewJudge(), positions: positions, turns: turns, pause: pause}
	r.Chances = make([]float64, len(positions))
	var err error
	if provable, ok := coach.(game.Provable); ok {
		err = r.weighTurns(provable)
	} else {
		r.Rolled, err = true, r.weighRolls()
	}
	if err != nil {
		return nil, err
	}
	return new(r.Review), nil
}

// reviewer makes one review.
type reviewer struct {
	Review
	coach  game.Analyst
	judge  game.Judge
	prover game.Prover // nil in a game with a die
	pause  func() error
	// positions holds those before the turns, and the last.
	positions []game.State
	turns     game.Line
}

// Of returns the mistakes of some seats.
func (r *Review) Of(seats game.Seats) []Mistake {
	if r == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Mistakes), func(m Mistake) bool { return !seats.Has(m.Mover) })
}

// At returns the mistake of a turn, if it was one.
func (r *Review) At(turn int) (Mistake, bool) {
	if r != nil {
		if i := slices.IndexFunc(r.Mistakes, func(m Mistake) bool { return m.Turn == turn }); i >= 0 {
			return r.Mistakes[i], true
		}
	}
	return Mistake{}, false
}

// Worst returns the index of the worst mistake of some seats or, if they made none, of anyone's.
func (r *Review) Worst(seats game.Seats) (index int) {
	most := 0.0
	for i, m := range r.Mistakes {
		weight := m.loss()
		if seats.Has(m.Mover) {
			weight++
		}
		if weight > most {
			index, most = i, weight
		}
	}
	return index
}

// split returns a match's whole turns, and the positions before and after them.
func split(m *game.Match) (positions []game.State, turns game.Line) {
	s := m.Rules.Start(m.Setup())
	positions = append(positions, s.Clone())
	var turn []game.Move
	for _, entry := range m.Log {
		if len(turns) == mostTurns || s.Play(entry.Seat, entry.Move) != nil { // a resignation, or the clock
			break
		}
		if turn = append(turn, entry.Move); s.Turn() > len(turns) {
			positions, turns, turn = append(positions, s.Clone()), append(turns, turn), nil
		}
	}
	return positions, turns
}
