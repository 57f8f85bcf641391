// Package controls turns presses into moves. Each folder below it holds one game's small
// state machine: a cursor that travels with the buttons, and in a game of secret orders an aim.
package controls

import "kickabout/game"

// Machine is a game's controls.
type Machine interface {
	// Press says what a control does for a seat whose move it is. It changes nothing.
	Press(m *game.Match, seat game.Seat, action string) (Effect, error)
}

// Effect is what a press comes to: a move, a change of secret orders, or only a new cursor.
type Effect struct {
	Move   game.Move
	Draft  game.Move
	Cursor string
}

// Direct is the Machine of a game in which every control is a move.
type Direct struct{}

// Press implements Machine.
func (Direct) Press(_ *game.Match, _ game.Seat, action string) (Effect, error) {
	if action == "" {
		return Effect{}, game.ErrEmptyMove
	}
	return Effect{Move: game.Move(action)}, nil
}
