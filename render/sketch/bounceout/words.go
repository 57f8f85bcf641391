package bounceout

import (
	"fmt"
	"strings"

	"kickabout/game/bounceout"
	"kickabout/render/sketch"
)

// Describe implements sketch.Sketcher.
func (Sketcher) Describe(s *sketch.Scene) string {
	state := s.Match.State.(*bounceout.State)
	sentences := []string{s.Language.T("bounce-out.alt")}
	for seat := range state.Table.Alive().All {
		var places []string
		for i, b := range state.Table[bounceout.BallsEach*seat:][:bounceout.BallsEach] {
			if !b.Out {
				places = append(places, fmt.Sprintf("%d (%d, %d)", i+1, b.At.X/bounceout.Unit, b.At.Y/bounceout.Unit))
			}
		}
		sentences = append(sentences, s.Written(seat)+": "+strings.Join(places, ", ")+".")
	}
	return strings.Join(sentences, " ")
}
