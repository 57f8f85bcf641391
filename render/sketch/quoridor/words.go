package quoridor

import (
	"strings"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/render/sketch"
)

// Describe implements sketch.Sketcher.
func (Sketcher) Describe(s *sketch.Scene) string {
	state := s.Match.State.(*quoridor.State)
	var sentences, fences []string
	for seat, pawn := range state.Pawns {
		sentences = append(sentences, s.Language.N("quoridor.alt", int(state.Stock[seat]),
			"Name", s.Written(game.Seat(seat)), "Square", pawn.String(), "Row", "91"[seat:seat+1]))
	}
	for _, placed := range state.Placed {
		fences = append(fences, placed.String())
	}
	if len(fences) > 0 {
		sentences = append(sentences, s.Language.T("quoridor.alt-fences", "Fences", strings.Join(fences, ", ")))
	}
	return strings.Join(sentences, " ")
}
