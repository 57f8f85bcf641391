package screen

import (
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Analysis is a position of the analysis board, with its best turns.
type Analysis struct {
	State State       `json:"state"`
	Best  []variation `json:"best"`
	// Chance is the first seat's.
	Chance float64 `json:"chance"`
	// Deeper says that there is a further depth to ask for.
	Deeper bool `json:"deeper"`
}

type variation struct {
	Line [][]game.Move `json:"line"`
	// Worth is the mover's chance, or how soon the end is proven.
	Worth string `json:"worth"`
}

// Analysis is for a viewer who moves both sides.
func (s Sketchers) Analysis(m *game.Match, best []tutor.Variation, deeper bool, l text.Language) (Analysis, error) {
	st, err := s.describe(m, game.Seat(0).Only()|game.Seat(1).Only(), l)
	a := Analysis{Best: []variation{}, Deeper: deeper && len(best) > 0}
	for _, v := range best {
		a.Best = append(a.Best, variation{v.Line, l.Variation(v)})
	}
	if m.Outcome == nil {
		a.Chance = tutor.ChanceOf(st.Mover, best[0].Chance)
	} else {
		st.Note = l.Result(m, func(seat game.Seat) string { return sketch.NameOf(l, m, seat) })
		a.Chance = tutor.Share(0, m.Outcome.Winner())
	}
	a.State = *st
	return a, err
}
