package tutor

import (
	"cmp"
	"slices"

	"kickabout/game"
)

// Review is what the engine makes of a match.
type Review struct {
	// Chances holds seat 0's chance before each turn, and at the end.
	Chances []float64
	// Mistakes holds each side's worst, in the order of the match.
	Mistakes []Mistake
}

// Mistake is a turn that gave a good part of its mover's chance away.
type Mistake struct {
	Turn           int // from 0
	Mover          game.Seat
	Before         game.State
	Played, Better []game.Move
	// From and To are the mover's chances after the better turn and after the played one.
	From, To float64
}

const (
	leastLoss    = 0.1
	mistakesEach = 6
	mostTurns    = 300
	// leastShare caps the effort for each position, so that a short match is reviewed sooner.
	leastShare = 30
)

// NewReview judges a match's whole turns, deterministically. It returns nil if there are none.
// It calls pause before each position, and gives up with its error.
func NewReview(coach game.Analyst, m *game.Match, pause func() error) (*Review, error) {
	positions, turns := split(m.Rules.Start(m.Setup()), m.Log)
	if len(turns) == 0 {
		return nil, nil
	}
	r, judge := &Review{Chances: make([]float64, len(positions))}, judge(coach.Analysis(max(len(positions), leastShare)))
	// Backward, so that an engine with a memory knows what followed.
	for i, before := range slices.Backward(positions) {
		if err := pause(); err != nil {
			return nil, err
		}
		var best game.Advice
		if best, r.Chances[i] = judge.position(before); i == len(turns) || slices.Equal(best.Moves, turns[i]) {
			continue
		}
		mover := before.Waiting().First()
		mistake := Mistake{i, mover, before, turns[i], best.Moves, best.Chance, ChanceOf(mover, r.Chances[i+1])}
		if mistake.loss() >= leastLoss { // confirm it by judging the position after the better turn too
			_, chance := judge.position(After(before, best.Moves))
			mistake.From = ChanceOf(mover, chance)
		}
		if mistake.loss() >= leastLoss {
			r.Mistakes = append(r.Mistakes, mistake)
		}
	}
	r.keepWorst()
	return r, nil
}

func (m Mistake) loss() float64 { return m.From - m.To }

func (r *Review) keepWorst() {
	var counts [2]int
	slices.SortStableFunc(r.Mistakes, func(a, b Mistake) int { return cmp.Compare(b.loss(), a.loss()) })
	r.Mistakes = slices.DeleteFunc(r.Mistakes, func(m Mistake) bool {
		counts[m.Mover]++
		return counts[m.Mover] > mistakesEach
	})
	slices.SortFunc(r.Mistakes, func(a, b Mistake) int { return a.Turn - b.Turn })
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

// ChanceOf turns seat 0's chance into a seat's, or back.
func ChanceOf(seat game.Seat, chance float64) float64 {
	if seat == 1 {
		return 1 - chance
	}
	return chance
}

type judge func(game.State) game.Advice

// position also returns seat 0's chance.
func (j judge) position(s game.State) (game.Advice, float64) {
	switch outcome := s.Outcome(); {
	case outcome == nil:
		best := j(s)
		return best, ChanceOf(s.Waiting().First(), best.Chance)
	case outcome.Winner() == game.Nobody:
		return game.Advice{}, 0.5
	default:
		return game.Advice{}, ChanceOf(outcome.Winner(), 1)
	}
}

// split returns a log's whole turns, and the positions before and after them.
func split(s game.State, log game.Log) (positions []game.State, turns [][]game.Move) {
	positions = append(positions, s.Clone())
	var turn []game.Move
	for _, entry := range log {
		if len(turns) == mostTurns || s.Play(entry.Seat, entry.Move) != nil { // a resignation, or the clock
			break
		}
		if turn = append(turn, entry.Move); s.Turn() > len(turns) {
			positions, turns, turn = append(positions, s.Clone()), append(turns, turn), nil
		}
	}
	return positions, turns
}
