package game

import (
	"slices"
	"time"
)

// Complaint is why a player reports a match. The values are a storage format.
type Complaint string

// Complaints lists them in the order of the menus.
var Complaints = []Complaint{"engine", "thrown", "conduct"}

var (
	errNoModerators    = Refuse("no-moderators")
	errPrivateReport   = Refuse("private-report")
	errNothingToReport = Refuse("nothing-to-report")
	errVoided          = &Refusal{Code: "voided", Class: Conflict}
)

// CheckReport returns why a match cannot be reported to its community's moderators, or nil.
func (m *Match) CheckReport() error {
	switch {
	case !m.Status.Over():
		return ErrNotOver
	case m.Status != Finished || m.Players.Solo():
		return errNothingToReport
	case m.Visibility == Private:
		return errPrivateReport
	case m.Community == "":
		return errNoModerators
	case m.Voided:
		return errVoided
	}
	return nil
}

// TimedTurn is what one seat played in one turn, and how long it took from the turn's start to their last move.
type TimedTurn struct {
	Number int // from 1
	Seat   Seat
	Moves  []Move
	Took   time.Duration
}

// TimedTurns returns the turns that were played in the match itself, in order. A round gives one for each seat that moved.
func (m *Match) TimedTurns() (turns []TimedTurn) {
	var began time.Duration
	first := 0 // in turns, of those that belong to the turn under way
	played := m.Log[m.Given:]
	for i, e := range played {
		if i > 0 && e.Turn != played[i-1].Turn {
			began, first = played[i-1].At, len(turns)
		}
		if e.Move.Shared() {
			continue
		}
		at := slices.IndexFunc(turns[first:], func(t TimedTurn) bool { return t.Seat == e.Seat })
		if at < 0 {
			at = len(turns) - first
			turns = append(turns, TimedTurn{Number: e.Turn + 1, Seat: e.Seat})
		}
		turn := &turns[first+at]
		turn.Moves, turn.Took = append(turn.Moves, e.Move), e.At-began
	}
	return turns
}
