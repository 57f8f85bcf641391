// Package dicesoccer describes Dice Soccer to the page.
package dicesoccer

import (
	"encoding/json"
	"errors"
	"strings"

	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Sketcher implements sketch.Sketcher.
type Sketcher struct{}

// Sketch is the board as the page gets it.
type Sketch struct {
	Pieces []pieceSketch `json:"pieces"`
	// Die is 0 until the mover has rolled. LastRoll led to the move Last.
	Die      int       `json:"die"`
	LastRoll int       `json:"lastRoll"`
	Last     game.Move `json:"last"`
	Hints    bool      `json:"hints"`
	// Moves holds the legal ones, and Stuck why each of the mover's other pieces has none.
	Moves []game.Move       `json:"moves"`
	Stuck map[string]string `json:"stuck"`
}

type pieceSketch struct {
	Seat  int    `json:"seat"`
	Shirt int    `json:"shirt"`
	Cell  string `json:"cell"`
}

// Sketch implements sketch.Sketcher. A goal stays up until the next roll.
func (Sketcher) Sketch(m *game.Match, mover game.Seat, l text.Language) (s sketch.Sketch, err error) {
	state := m.State.(*dicesoccer.State)
	board := Sketch{Die: state.Die, Hints: state.Hints, Moves: []game.Move{}, Stuck: map[string]string{}}
	shown, last := &state.Board, state.Last
	if last != nil && (last.Scored == "" || state.Die == 0) {
		board.LastRoll, board.Last = last.Roll, last.Move()
	}
	if last != nil && last.Scored != "" && state.Die == 0 {
		shown = &last.Board
		s.Cheer = sketch.NewCheer(l, last.By, last.Scored)
	}
	for seat, team := range shown.Pieces {
		for piece, cell := range team {
			board.Pieces = append(board.Pieces, pieceSketch{seat, dicesoccer.Shirt(piece), cell.String()})
		}
	}
	if mover != game.Nobody {
		board.Moves = state.Legal(mover)
		for _, cell := range shown.Pieces[mover] {
			if _, err := state.StepsFrom(cell); err != nil {
				board.Stuck[cell.String()] = explain(l, err)
			}
		}
	}
	s.Figures = state.Score[:]
	s.Board, err = json.Marshal(board)
	return s, err
}

// explain translates one of the rules' refusals.
func explain(l text.Language, err error) string {
	refusal, _ := errors.AsType[*game.Refusal](err) // the rules have no other errors
	return l.Refusal(refusal, strings.TrimSpace)
}
