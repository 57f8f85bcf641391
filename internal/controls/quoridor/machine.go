// Package quoridor holds Quoridor's controls: step, or pick a fence's way, preview it, and place it.
package quoridor

import (
	"cmp"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/internal/controls"
)

// Machine implements controls.Machine. The cursor is h or v while a fence is being chosen, and then that fence.
type Machine struct{}

// The leads of the actions about fences. Any other action is a direction.
const (
	Choose = "choose"
	Place  = "place."
)

// directions holds the direction of a change of row and file, clockwise from row 9.
var directions = [3][3]int{{5, 4, 3}, {6, -1, 2}, {7, 0, 1}}

// PawnMove finds the step, jump or sidestep in a direction.
func PawnMove(state *quoridor.State, direction int) (quoridor.Square, bool) {
	from := state.Pawns[state.Mover]
	for _, to := range state.PawnMoves(nil) {
		if directions[1+cmp.Compare(to.Row(), from.Row())][1+cmp.Compare(to.File(), from.File())] == direction {
			return to, true
		}
	}
	return 0, false
}

// Press implements controls.Machine.
func (Machine) Press(m *game.Match, _ game.Seat, action string) (controls.Effect, error) {
	state := m.State.(*quoridor.State)
	_, detail, _ := strings.Cut(action, ".")
	switch {
	case strings.HasPrefix(action, Choose):
		return preview(state, detail)
	case strings.HasPrefix(action, Place):
		return controls.Effect{Move: game.Move(detail)}, nil
	}
	direction, err := strconv.Atoi(action)
	to, ok := PawnMove(state, direction)
	if err != nil || !ok {
		return controls.Effect{}, game.ErrStale
	}
	return controls.Effect{Move: quoridor.Action{To: to}.Move()}, nil
}

func preview(state *quoridor.State, cursor string) (controls.Effect, error) {
	if cursor == "" || cursor == "h" || cursor == "v" {
		return controls.Effect{Cursor: cursor}, nil
	}
	chosen, err := quoridor.ParseAction(cursor)
	if err != nil || !chosen.IsFence {
		return controls.Effect{}, game.ErrStale
	}
	return controls.Effect{Cursor: chosen.Fence.String()}, state.CheckFence(chosen.Fence)
}
