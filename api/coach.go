package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/text"
)

func (a *API) routeCoach(spec huma.API) {
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}/review", OperationID: "review", Security: tokenOptional,
		Summary:     "Get the coach's review of a match of paper soccer, Quoridor or Dice Soccer that is over.",
		Middlewares: huma.Middlewares{waitsForCoach}}, a.review)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/analysis", OperationID: "analysis", Security: programOptional,
		Summary:     "Get the three best turns in a position of paper soccer or Quoridor. Nothing is stored.",
		Middlewares: huma.Middlewares{waitsForCoach}}, a.analyse)
}

type review struct {
	Chances  []float64 `json:"chances" doc:"Seat 0's chance before each turn, and at the end."`
	Mistakes []mistake `json:"mistakes" doc:"Both sides', in the order of the match."`
	Sides    []side    `json:"sides" doc:"By seat."`
}

type side struct {
	Accuracy *float64 `json:"accuracy,omitempty" doc:"From 0 to 1. A side that had no choice has none."`
	Lost     float64  `json:"lost" doc:"The chance that its turns gave away, added up."`
	Luck     *float64 `json:"luck,omitempty" doc:"In Dice Soccer, the chance that its rolls gained over the mean of all faces, added up."`
}

type mistake struct {
	Turn   int            `json:"turn" doc:"From 0."`
	Seat   game.Seat      `json:"seat"`
	Played []game.Move    `json:"played"`
	Better []game.Move    `json:"better"`
	From   float64        `json:"from" doc:"The seat's chance after the better turn."`
	To     float64        `json:"to" doc:"Its chance after the played one."`
	Kind   game.FaultKind `json:"kind" doc:"Such as allowed-goal. More may be added."`
	Why    string         `json:"why" doc:"A sentence in English. Left and right are as seat 0 sees them."`
	Line   [][]game.Move  `json:"line" doc:"The played turn and its refutation, or else the win that was missed."`
}

func (a *API) review(ctx context.Context, in *Address) (*struct{ Body review }, error) {
	return spending(ctx, a.guard.replays, "replays and reviews", func() (*struct{ Body review }, error) {
		_, found, err := a.Service.Coach.Review(ctx, askerOf(ctx), in.ID, func() {})
		if err != nil {
			return nil, err
		}
		return &struct{ Body review }{encodeReview(found)}, nil
	})
}

// encodeReview gives empty lists for a match without a whole turn, whose review is nil.
func encodeReview(r *tutor.Review) review {
	out := review{Chances: []float64{}, Mistakes: []mistake{}, Sides: []side{}}
	if r == nil {
		return out
	}
	out.Chances = r.Chances
	for _, m := range r.Mistakes {
		why := text.English.Fault(m.Fault, false)
		out.Mistakes = append(out.Mistakes, mistake{m.Turn, m.Mover, m.Played, m.Better, m.From, m.To, m.Fault.Kind, why, m.Line})
	}
	for _, s := range r.Sides {
		encoded := side{Lost: s.Lost}
		if accuracy, known := s.Accuracy(); known {
			encoded.Accuracy = &accuracy
		}
		if r.Rolled {
			encoded.Luck = &s.Luck
		}
		out.Sides = append(out.Sides, encoded)
	}
	return out
}

type question struct {
	Game    game.Kind    `json:"game" doc:"paper-soccer or quoridor."`
	Options game.Options `json:"options,omitempty" doc:"As for a new match."`
	Turns   []string     `json:"turns,omitempty" doc:"From the kick-off, a word each, such as 0, 3, 61 or e2, e8, d3h. At most 400."`
	Depth   int          `json:"depth,omitempty" minimum:"1" maximum:"4" default:"3" doc:"Each takes about five times the last."`
}

type analysis struct {
	ToMove []game.Seat `json:"to_move" doc:"Empty once the match is over."`
	Best   []variation `json:"best" doc:"Up to three turns, the best first."`
}

type variation struct {
	Line    [][]game.Move `json:"line" doc:"The turn, and the play that follows it."`
	Chance  float64       `json:"chance" doc:"The mover's. In paper soccer it is that of the next goal."`
	WinsIn  int           `json:"wins_in,omitempty" doc:"Proven: the mover wins within so many turns of their own, this one included."`
	LosesIn int           `json:"loses_in,omitempty" doc:"Proven: the opponent wins within so many."`
}

func (a *API) analyse(ctx context.Context, in *struct{ Body question }) (*struct{ Body analysis }, error) {
	return spending(ctx, a.guard.analyses, "analyses", func() (*struct{ Body analysis }, error) {
		m, best, err := a.Service.Coach.Analyse(ctx, askerOf(ctx), tutor.Question(in.Body))
		if err != nil {
			return nil, err
		}
		out := analysis{ToMove: []game.Seat{}, Best: []variation{}}
		for seat := range m.Waiting().All {
			out.ToMove = append(out.ToMove, seat)
		}
		for _, v := range best {
			out.Best = append(out.Best, variation{v.Line, v.Chance, max(v.Forced, 0), max(-v.Forced, 0)})
		}
		return &struct{ Body analysis }{out}, nil
	})
}
