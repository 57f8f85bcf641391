package dicesoccer

import (
	"slices"

	"kickabout/game"
)

// Back is the action that lets go of the picked piece.
const Back = "back"

// Targets lists the steps to offer for a picked piece. Without hints that is every cell ahead of it, legal or not.
func (s *State) Targets(from Cell) (steps []Step) {
	if s.Hints {
		steps, _ = s.StepsFrom(from) // if there are none, Press says why
		return steps
	}
	piece := slices.Index(s.Board.Pieces[s.Mover][:], from)
	for _, to := range ahead[s.Mover][from] {
		steps = append(steps, Step{Piece: piece, From: from, To: to})
	}
	return steps
}

// Press implements game.Controlled. An action is a move, a piece's cell or Back, and the cursor is the picked cell.
// A picked piece that has only one target moves at once.
func (Rules) Press(m *game.Match, _ game.Seat, action string) (game.Effect, error) {
	state := m.State.(*State)
	cell, isPiece := ParseCell(action)
	switch {
	case action == Back:
		return game.Effect{}, nil
	case !isPiece:
		return game.Effect{Move: game.Move(action)}, nil
	}
	if _, err := state.StepsFrom(cell); err != nil {
		return game.Effect{}, err
	}
	if steps := state.Targets(cell); len(steps) == 1 {
		return game.Effect{Move: steps[0].Move()}, nil
	}
	return game.Effect{Cursor: action}, nil
}
