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
	// Sides says how each seat has played. Drill says that the viewer has mistakes to learn from.
	Sides [2]string `json:"sides"`
	Drill bool      `json:"drill"`
	// Note explains those figures, where there is a die.
	Note string `json:"note"`
}

type mistake struct {
	Turn   int         `json:"turn"`
	Mover  game.Seat   `json:"mover"`
	Played []game.Move `json:"played"`
	Better []game.Move `json:"better"`
	From   float64     `json:"from"`
	To     float64     `json:"to"`
	// Fault says what is wrong. Steps names the position after each turn of the line that shows it.
	Fault string   `json:"fault"`
	Steps []string `json:"steps"`
}

// NewReview is nil if there was nothing to review.
func NewReview(v *access.View, r *tutor.Review, l text.Language) *Review {
	if r == nil {
		return nil
	}
	shown := &Review{Chances: r.Chances, Mistakes: []mistake{}, Worst: r.Worst(v.Own), Drill: tutor.CanDrill(v.Match, r, v.Own)}
	for seat := range game.Seat(2) {
		shown.Sides[seat] = dotted(l.Accuracy(r, seat), l.Luck(r, seat))
	}
	if r.Rolled {
		shown.Note = l.T("review.luck-note")
	}
	for _, m := range r.Mistakes {
		told := mistake{m.Turn, m.Mover, m.Played, m.Better, m.From, m.To, l.Fault(m.Fault, bottom(v.Match, v.Own) == 1), nil}
		for i := range m.Line {
			told.Steps = append(told.Steps, l.LineStep(m, i+1))
		}
		shown.Mistakes = append(shown.Mistakes, told)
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

// Refutation describes the mistake at a request's stop, after as many turns of its line as it has shown.
func (s Sketchers) Refutation(v *access.View, r *tutor.Review, request Request, l text.Language) (*Position, error) {
	m, found := r.At(request.Stop)
	if !found {
		return nil, ErrUnreadable
	}
	past, err := m.After(v.Match, request.Shown)
	if err != nil {
		return nil, err
	}
	p, err := s.position(past, v.Own, game.Nobody, l)
	return &p, err
}
