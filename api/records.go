package api

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/text"
)

const (
	textType  = "text/plain; charset=utf-8"
	linesType = "application/x-ndjson"
)

func (a *API) routeRecords(spec huma.API) {
	line := spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[finishedMatch](), true, "")
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games/{id}/notation", OperationID: "notation", Security: tokenOptional,
		Summary:   "Get a match that is over as the text that kickabout render reads.",
		Responses: okOrProblem("The notation", "text/plain", &huma.Schema{Type: "string"}),
	}, a.notation)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}/review", OperationID: "review", Security: tokenOptional,
		Summary:     "Get the coach's review of a match of paper soccer or Quoridor that is over.",
		Middlewares: huma.Middlewares{waitsForCoach}}, a.review)
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/me/games", OperationID: "own-games", Security: programNeeded,
		Summary: "Get all your finished matches, a line each, the latest first.", Responses: okOrProblem("Each line", linesType, line),
	}, a.ownGames)
}

type notationAnswer struct {
	Kind string `header:"Content-Type"`
	Body []byte
}

func (a *API) notation(ctx context.Context, in *Address) (*notationAnswer, error) {
	m, err := a.Service.Matches.Ended(ctx, askerOf(ctx), in.ID)
	if err != nil {
		return nil, err
	}
	return spending(ctx, a.guard.pictures, "pictures and notations", func() (*notationAnswer, error) {
		return &notationAnswer{textType, []byte(record.Notation(m.Match, text.English.Player))}, nil
	})
}

type review struct {
	Chances  []float64 `json:"chances" doc:"Seat 0's chance before each turn, and at the end."`
	Mistakes []mistake `json:"mistakes" doc:"Each side's worst, in the order of the match."`
}

type mistake struct {
	Turn   int         `json:"turn" doc:"From 0."`
	Seat   game.Seat   `json:"seat"`
	Played []game.Move `json:"played"`
	Better []game.Move `json:"better"`
	From   float64     `json:"from" doc:"The seat's chance after the better turn."`
	To     float64     `json:"to" doc:"Its chance after the played one."`
}

func (a *API) review(ctx context.Context, in *Address) (*struct{ Body review }, error) {
	return spending(ctx, a.guard.replays, "replays and reviews", func() (*struct{ Body review }, error) {
		_, found, err := a.Service.Coach.Review(ctx, askerOf(ctx), in.ID, func() {})
		if err != nil {
			return nil, err
		}
		out := review{Chances: found.Chances, Mistakes: []mistake{}}
		for _, m := range found.Mistakes {
			out.Mistakes = append(out.Mistakes, mistake{m.Turn, m.Mover, m.Played, m.Better, m.From, m.To})
		}
		return &struct{ Body review }{out}, nil
	})
}

type finishedMatch struct {
	Match    match  `json:"match"`
	Notation string `json:"notation"`
}

func (a *API) ownGames(ctx context.Context, _ *struct{}) (*huma.StreamResponse, error) {
	who, err := askingProgram(ctx)
	if err != nil {
		return nil, err
	}
	return spending(ctx, a.guard.replays, "replays and downloads", func() (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(stream huma.Context) { a.writeGames(who, stream) }}, nil
	})
}

func (a *API) writeGames(who access.Asker, stream huma.Context) {
	_, w := humago.Unwrap(stream)
	w.Header().Set("Content-Type", linesType)
	err := a.Service.Matches.EachFinished(stream.Context(), who, func(m *access.View) error {
		encoded, err := encodeMatch(m)
		if err != nil {
			return err
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(2 * keepAlive)) // a server connection always can
		return json.NewEncoder(w).Encode(finishedMatch{encoded, record.Notation(m.Match, text.English.Player)})
	})
	if err != nil {
		panic(http.ErrAbortHandler) // so that a part is not taken for the whole
	}
}
