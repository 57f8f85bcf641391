package quoridor

import (
	"cmp"
	"strconv"
	"strings"

	"kickabout/game"
)

// The prefixes of the actions about fences. Any other action is a direction for the pawn.
const (
	ChooseFence = "choose"
	PlaceFence  = "place."
)

// directions holds the direction for each change of row and file, numbered clockwise from "toward row 9".
var directions = [3][3]int{{5, 4, 3}, {6, -1, 2}, {7, 0, 1}}

// PawnMoveToward finds the mover's step, jump or sidestep in a direction.
func (s *State) PawnMoveToward(direction int) (Square, bool) {
	from := s.Pawns[s.Mover]
	for _, to := range s.PawnMoves(nil) {
		if directions[1+cmp.Compare(to.Row(), from.Row())][1+cmp.Compare(to.File(), from.File())] == direction {
			return to, true
		}
	}
	return 0, false
}

// Press implements game.Controlled. The cursor is h or v while a fence is being chosen, and then the previewed fence.
func (Rules) Press(m *game.Match, _ game.Seat, action string) (game.Effect, error) {
	state := m.State.(*State)
	_, detail, _ := strings.Cut(action, ".")
	switch {
	case strings.HasPrefix(action, ChooseFence):
		return state.preview(detail)
	case strings.HasPrefix(action, PlaceFence):
		return game.Effect{Move: game.Move(detail)}, nil
	}
	direction, err := strconv.Atoi(action)
	to, ok := state.PawnMoveToward(direction)
	if err != nil || !ok {
		return game.Effect{}, game.ErrStale
	}
	return game.Effect{Move: Action{To: to}.Move()}, nil
}

func (s *State) preview(cursor string) (game.Effect, error) {
	if cursor == "" || cursor == "h" || cursor == "v" {
		return game.Effect{Cursor: cursor}, nil
	}
	chosen, err := ParseAction(cursor)
	if err != nil || !chosen.IsFence {
		return game.Effect{}, game.ErrStale
	}
	return game.Effect{Cursor: chosen.Fence.String()}, s.CheckFence(chosen.Fence)
}
