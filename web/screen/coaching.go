package screen

import (
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/text"
)

// Hint is the coach's advice.
type Hint struct {
	// Version is the one that the hint is for. The player may have moved since.
	Version int         `json:"version"`
	Moves   []game.Move `json:"moves"`
	Chance  float64     `json:"chance"`
}

// Review holds the first seat's chances at each turn of a match, and its mistakes.
type Review struct {
	Chances  []float64 `json:"chances"`
	Mistakes []mistake `json:"mistakes"`
	// Worst is the index of the one to show first.
	Worst int `json:"worst"`
}

type mistake struct {
	Turn   int         `json:"turn"`
	Mover  game.Seat   `json:"mover"`
	Played []game.Move `json:"played"`
	Better []game.Move `json:"better"`
	From   float64     `json:"from"`
	To     float64     `json:"to"`
}

// NewReview is for a viewer with some seats. It is nil if there was nothing to review.
func NewReview(r *tutor.Review, own game.Seats) *Review {
	if r == nil {
		return nil
	}
	shown := &Review{r.Chances, []mistake{}, r.Worst(own)}
	for _, m := range r.Mistakes {
		shown.Mistakes = append(shown.Mistakes, mistake{m.Turn, m.Mover, m.Played, m.Better, m.From, m.To})
	}
	return shown
}

// Replay describes a match that is over as it stood after so many turns.
func (s Sketchers) Replay(v *access.View, turns int, l text.Language) (*Position, error) {
	past, err := v.AfterTurns(turns)
	if err != nil {
		return nil, err
	}
	p, err := s.position(past, v.Own, game.Nobody, l)
	return &p, err
}
