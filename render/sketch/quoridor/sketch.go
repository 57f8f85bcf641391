// Package quoridor describes Quoridor to the page.
package quoridor

import (
	"encoding/json"
	"errors"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Sketcher implements sketch.Sketcher.
type Sketcher struct{}

// Sketch is the board as the page gets it.
type Sketch struct {
	Pawns  [2]string `json:"pawns"`
	Fences []fence   `json:"fences"`
	Last   game.Move `json:"last"`
	// Squares holds where the mover's pawn can go. Barred holds the code of the refusal of each fence that cannot be placed.
	Squares []string          `json:"squares"`
	Barred  map[string]string `json:"barred"`
}

type fence struct {
	Name string    `json:"name"`
	Seat game.Seat `json:"seat"`
}

// Sketch implements sketch.Sketcher.
func (Sketcher) Sketch(m *game.Match, mover game.Seat, _ text.Language) (s sketch.Sketch, err error) {
	state := m.State.(*quoridor.State)
	board := Sketch{
		Pawns:  [2]string{state.Pawns[0].String(), state.Pawns[1].String()},
		Fences: []fence{}, Squares: []string{}, Barred: map[string]string{},
	}
	for _, placed := range state.Placed {
		board.Fences = append(board.Fences, fence{placed.String(), placed.By})
	}
	if state.Last != nil {
		board.Last = state.Last.Move()
	}
	if mover != game.Nobody {
		for _, to := range state.PawnMoves(nil) {
			board.Squares = append(board.Squares, to.String())
		}
		for fence := range quoridor.Fence(2 * (quoridor.Size - 1) * (quoridor.Size - 1)) {
			if refusal, barred := errors.AsType[*game.Refusal](state.CheckFence(fence)); barred {
				board.Barred[fence.String()] = refusal.Code
			}
		}
	}
	s.Figures = []int{int(state.Stock[0]), int(state.Stock[1])}
	s.Board, err = json.Marshal(board)
	return s, err
}
