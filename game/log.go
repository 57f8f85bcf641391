package game

import (
	"fmt"
	"slices"
	"time"
)

// Moves that every game shares.
const (
	Resign Move = "resign"
	// TimeUp is logged for the seat whose time ran out, or for Nobody when a round's did.
	TimeUp Move = "time"
	// OutOfTime takes one seat out of a game with rounds, when its own time has run out.
	OutOfTime Move = "flag"
	// AgreedDraw is logged for Nobody.
	AgreedDraw Move = "draw"
)

// Shared reports one of those moves.
func (m Move) Shared() bool { return m == Resign || m == TimeUp || m == OutOfTime || m == AgreedDraw }

// Entry is one move of a match.
type Entry struct {
	Seat    Seat
	Move    Move
	Version int           // the version that it led to
	At      time.Duration // since the match started, without downtime
	Turn    int           // filled in by Replay
}

// Log is all the moves of a match.
type Log []Entry

// Replay plays the log from the start and returns where it leads.
func (l Log) Replay(rules Rules, setup Setup) (s State, outcome *Outcome, err error) {
	s = rules.Start(setup)
	for i := range l {
		if outcome != nil {
			return s, nil, fmt.Errorf("move %d (%s) comes after the end", i+1, Excerpt(string(l[i].Move)))
		}
		l[i].Turn = s.Turn()
		if outcome, err = Apply(s, setup.Seats, l[i].Seat, l[i].Move); err != nil {
			return s, nil, fmt.Errorf("move %d (%s): %w", i+1, Excerpt(string(l[i].Move)), err)
		}
	}
	return s, outcome, nil
}

// Apply plays a logged move, also a shared one, and returns the outcome if it ends the match.
func Apply(s State, seats int, seat Seat, move Move) (*Outcome, error) {
	round, simultaneous := s.(Simultaneous)
	drawable, canDraw := s.(Drawable)
	switch {
	case canDraw && move == AgreedDraw:
		drawable.AgreeDraw()
	case simultaneous && move == TimeUp:
		round.TimeUp()
	case seat < 0 || int(seat) >= seats:
		return nil, ErrNotPlaying
	case simultaneous && move == Resign:
		round.Withdraw(seat)
	case simultaneous && move == OutOfTime:
		round.Withdraw(seat)
		return onTime(s.Outcome()), nil
	case move == Resign:
		return Victory(seat.Other(), Resigned), nil
	case move == TimeUp:
		return Victory(seat.Other(), TimedOut), nil
	case !s.Waiting().Has(seat):
		return nil, ErrNotYourTurn
	default:
		if err := s.Play(seat, move); err != nil {
			return nil, err
		}
	}
	return s.Outcome(), nil
}

// onTime renames the end that a withdrawal has brought about.
func onTime(o *Outcome) *Outcome {
	if o != nil && o.Reason == Resigned {
		o.Reason = TimedOut
	}
	return o
}

// Verify replays a match afresh and reports any difference from its stored result.
func (m *Match) Verify() error {
	_, replayed, err := slices.Clone(m.Log).Replay(m.Rules, m.Setup())
	if err != nil {
		return err
	}
	stored := m.Outcome
	if stored != nil && (m.Status == CalledOff || stored.Reason == NoShow) {
		stored = nil // these endings come from outside the log
	}
	if !replayed.Equal(stored) {
		return fmt.Errorf("the log leads to %v, but the stored result is %v", replayed, m.Outcome)
	}
	return nil
}

// Stops returns the lengths of the log at which a turn has just ended, from 0 to the whole.
func (l Log) Stops() []int {
	stops := []int{0}
	for i := range l {
		if i == len(l)-1 || l[i+1].Turn != l[i].Turn {
			stops = append(stops, i+1)
		}
	}
	return stops
}
