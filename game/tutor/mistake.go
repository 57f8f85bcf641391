package tutor

import (
	"slices"

	"kickabout/game"
)

// Mistake is a turn that gave a good part of its mover's chance away. The tags are a storage format.
type Mistake struct {
	Turn   int         `json:"turn"` // from 0
	Mover  game.Seat   `json:"mover"`
	Played []game.Move `json:"played"`
	Better []game.Move `json:"better"`
	// From and To are the mover's chances after the better turn and after the played one.
	From  float64    `json:"from"`
	To    float64    `json:"to"`
	Fault game.Fault `json:"fault"`
	// Line shows the fault: the played turn and its refutation, or else the win that was missed.
	Line game.Line `json:"line"`
}

// leastLoss is the chance that a mistake costs.
const leastLoss = 0.1

func (m Mistake) loss() float64 { return m.From - m.To }

// ShowsTheWin reports that the line is the win that was missed, and not a refutation.
func (m Mistake) ShowsTheWin() bool { return !slices.Equal(m.Line[0], m.Played) }

// After returns the match as it stands after so many turns of the mistake's line. With none, the mover is about to choose.
func (m Mistake) After(match *game.Match, turns int) (*game.Match, error) {
	past, err := match.AfterTurns(m.Turn)
	if err != nil {
		return nil, err
	}
	if automatic, ok := past.State.(game.Automatic); ok {
		roll, _ := automatic.Routine()
		past.State = After(past.State, []game.Move{roll})
	}
	for i, turn := range m.Line[:min(max(turns, 0), len(m.Line))] {
		if supposing, ok := past.State.(game.Supposing); ok && i > 0 {
			supposing.Suppose(turn[0])
		}
		past.State = After(past.State, turn)
	}
	if past.Outcome = past.State.Outcome(); past.Outcome != nil {
		past.Status = game.Finished
	}
	return past, nil
}

const (
	// horizon is the most turns of a win that a review looks for, with proofEffort for each side.
	horizon, proofEffort = 6, 4
	// refutationLength is that of one in which nothing is forced.
	refutationLength = 3
)

// explain lets the exact search have the last word on a mistake, and then keeps it. Reply is the engine's to the played turn.
func (r *reviewer) explain(m Mistake, reply game.Advice) {
	before, after := r.positions[m.Turn], r.positions[m.Turn+1]
	slip := game.Slip{Before: before}
	if missed := r.missedWin(m); missed != nil {
		slip.Missed, m.Line, m.Better, m.From = turnsOf(missed), missed, missed[0], 1
	}
	if _, over := decided(after); over {
		r.criticise(m, slip)
		return
	}
	if allowed, holding := r.allowedWin(m); allowed != nil {
		slip.Allowed, slip.Replies, m.To = turnsOf(allowed), allowed, 0
		if m.Line == nil {
			m.Better = holding
		}
	} else {
		slip.Replies = playOn(r.judge, after, game.Line{reply.Moves}, refutationLength)
	}
	if slip.Allowed > 0 && slip.Allowed < slip.Missed { // the shorter story is the clearer one
		slip.Missed, m.Line = 0, nil
	}
	r.criticise(m, slip)
}

// missedWin returns the mover's quickest, if the played turn is certain not to win as soon.
func (r *reviewer) missedWin(m Mistake) game.Line {
	const allButWon = 0.9
	if m.From < allButWon {
		return nil
	}
	r.prover.Allow(proofEffort)
	line := winningLine(r.prover, r.positions[m.Turn], horizon)
	if line == nil || winsAfter(r.prover, m.Mover, r.positions[m.Turn+1], turnsOf(line)-1) || !r.prover.Exact() {
		return nil
	}
	return line
}

// allowedWin returns the opponent's quickest, and a turn that is certain not to allow one as soon: the better one, if that is.
func (r *reviewer) allowedWin(m Mistake) (line game.Line, holding []game.Move) {
	const allButLost = 0.1
	if m.To > allButLost {
		return nil, nil
	}
	r.prover.Allow(proofEffort)
	before := r.positions[m.Turn]
	if line = winningLine(r.prover, r.positions[m.Turn+1], horizon); line == nil || !r.prover.Exact() {
		return nil, nil
	}
	r.prover.Allow(4 * proofEffort)
	if !losesAfter(r.prover, m.Mover, After(before, m.Better), turnsOf(line)) && r.prover.Exact() {
		return line, m.Better
	}
	if holding = r.prover.Hold(before, turnsOf(line)); holding == nil {
		return nil, nil
	}
	return line, holding
}

// criticise has the game say what is wrong, and keeps the mistake.
func (r *reviewer) criticise(m Mistake, slip game.Slip) {
	slip.Played, slip.Better = m.Played, m.Better
	m.Fault = r.coach.Criticise(slip)
	if m.Fault.Replies != nil {
		slip.Replies, m.Fault.Replies = m.Fault.Replies, nil
	}
	if m.Line == nil {
		m.Line = append(game.Line{m.Played}, slip.Replies...)
	}
	r.Mistakes = append(r.Mistakes, m)
}
