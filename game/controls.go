package game

// Controlled is Rules in which a press is not always a move, such as picking a piece before its target.
type Controlled interface {
	// Press says what an action does for a seat that may move, or returns a Refusal. It changes nothing.
	// Posted buttons hold the actions, so each must keep its meaning.
	Press(m *Match, seat Seat, action string) (Effect, error)
}

// Effect is the result of a press.
type Effect struct {
	// Move is to be played. Draft replaces the seat's secret orders without locking them in. At most one is set.
	Move, Draft Move
	// Cursor is the choice under way. It is not stored: it travels in the next buttons.
	Cursor string
}

// Press says what an action does for a seat that may move. In a game that is not Controlled, the action is the move.
func (m *Match) Press(seat Seat, action string) (Effect, error) {
	if action == "" {
		return Effect{}, ErrEmptyMove
	}
	if controls, ok := m.Rules.(Controlled); ok {
		return controls.Press(m, seat, action)
	}
	return Effect{Move: Move(action)}, nil
}
