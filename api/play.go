package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
)

func (a *API) routePlay(spec huma.API) {
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/moves", OperationID: "move", Security: tokenNeeded,
		Summary: "Play a move. Sending your last request again plays nothing, and is answered with the match as it stands."}, a.move)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}/moves", OperationID: "log", Security: tokenOptional,
		Summary: "Get the move log."}, a.log)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/resign", OperationID: "resign", Security: tokenNeeded,
		Summary: "Resign a running match."}, a.quit(a.Service.Resign))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/cancel", OperationID: "cancel", Security: tokenNeeded,
		Summary: "Cancel a match that has not started, or give up your seat in it."}, a.quit(a.Service.Leave))
}

// seated returns a match in which the caller's token holds a seat.
func (a *API) seated(ctx context.Context, id game.ID) (*game.Match, game.Actor, error) {
	actor := callerOf(ctx).actor
	if actor.TokenHash == "" {
		return nil, actor, errToken
	}
	m, err := a.visible(ctx, id)
	if err == nil && m.Players.Of(actor) == 0 {
		err = errToken
	}
	return m, actor, err
}

type move struct {
	Version int    `json:"version" minimum:"0" doc:"The version that the move was chosen on."`
	Move    string `json:"move" doc:"One of legal_moves, or anything that /move takes in Discord, such as a whole turn of paper soccer."`
}

func (a *API) move(ctx context.Context, in *struct {
	Address
	Body move
}) (*matchAnswer, error) {
	m, actor, err := a.seated(ctx, in.ID)
	if err == nil && m.Players.With(game.AI) != 0 {
		err = spend(ctx, a.guard.aiMoves, "moves against the AI")
	}
	if err != nil {
		return nil, err
	}
	key := hashToken(strconv.Itoa(in.Body.Version) + " " + in.Body.Move)[:16]
	return a.answer(a.Service.Play(ctx, m.ID, game.Attempt{Actor: actor, Version: in.Body.Version, Key: key, Moves: game.Typed(in.Body.Move, nil)}))
}

func (a *API) quit(how func(context.Context, game.ID, game.Actor) (*game.Match, error)) func(context.Context, *Address) (*matchAnswer, error) {
	return func(ctx context.Context, in *Address) (*matchAnswer, error) {
		m, actor, err := a.seated(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return a.answer(how(ctx, m.ID, actor))
	}
}

type moveLog struct {
	Moves []logEntry `json:"moves"`
}

func (a *API) log(ctx context.Context, in *Address) (*struct{ Body moveLog }, error) {
	m, err := a.visible(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return &struct{ Body moveLog }{moveLog{logAfter(m, 0)}}, nil
}
