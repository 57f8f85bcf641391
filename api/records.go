package api

import (
	"context"
	"encoding/json"
	"net/http"
	"reflect"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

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
