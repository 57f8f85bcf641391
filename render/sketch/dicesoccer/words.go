package dicesoccer

import (
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/render/sketch"
)

// Describe implements sketch.Sketcher.
func (Sketcher) Describe(s *sketch.Scene) string {
	state := s.Match.State.(*dicesoccer.State)
	var sentences []string
	for seat, team := range state.Board.Pieces {
		places := make([]string, len(team))
		for piece, cell := range team {
			places[piece] = strconv.Itoa(dicesoccer.Shirt(piece)) + " " + cell.String()
		}
		name, pieces := s.Written(game.Seat(seat)), strings.Join(places, ", ")
		sentences = append(sentences, s.Language.N("dice-soccer.alt", state.Score[seat], "Name", name, "Pieces", pieces))
	}
	if state.Die != 0 {
		sentences = append(sentences, s.Language.T("dice-soccer.rolled", "Roll", strconv.Itoa(state.Die)))
	}
	return strings.Join(sentences, " ")
}
