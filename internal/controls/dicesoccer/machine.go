// Package dicesoccer holds Dice Soccer's controls: roll, pick a piece, and pick its target.
package dicesoccer

import (
	"slices"

	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/internal/controls"
)

// Machine implements controls.Machine. An action is a move, a piece's cell or Back. The cursor is the picked cell.
type Machine struct{}

// Back lets go of the picked piece.
const Back = "back"

// Targets lists what to offer a picked piece. Without hints that is everything ahead of it.
func Targets(state *dicesoccer.State, from dicesoccer.Cell) (steps []dicesoccer.Step) {
	if state.Hints {
		steps, _ = state.StepsFrom(from) // Press gives the reason for none
		return steps
	}
	piece := slices.Index(state.Board.Pieces[state.Mover][:], from)
	for _, to := range dicesoccer.Ahead(state.Mover, from) {
		steps = append(steps, dicesoccer.Step{Piece: piece, From: from, To: to})
	}
	return steps
}

// Press implements controls.Machine. A picked piece with one way to go takes it at once.
func (Machine) Press(m *game.Match, _ game.Seat, action string) (controls.Effect, error) {
	state := m.State.(*dicesoccer.State)
	cell, isPiece := dicesoccer.ParseCell(action)
	switch {
	case action == Back:
		return controls.Effect{}, nil
	case !isPiece:
		return controls.Effect{Move: game.Move(action)}, nil
	}
	if _, err := state.StepsFrom(cell); err != nil {
		return controls.Effect{}, err
	}
	if steps := Targets(state, cell); len(steps) == 1 {
		return controls.Effect{Move: steps[0].Move()}, nil
	}
	return controls.Effect{Cursor: action}, nil
}
