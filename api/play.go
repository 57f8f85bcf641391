package api

import (
	"context"
	"net/http"
	"strconv"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/people"
)

func (a *API) routePlay(spec huma.API) {
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/moves", OperationID: "move", Security: tokenNeeded,
		Summary: "Play a move. Sending your last request again plays nothing, and is answered with the match as it stands."}, a.move)
	a.routeLog(spec)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/page", OperationID: "page", Security: tokenNeeded,
		Summary: "Get a new link to your seat on the touch board, and revoke the earlier ones."}, a.replacePage)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/resign", OperationID: "resign", Security: tokenNeeded,
		Summary: "Resign a running match."}, a.onSeat(a.Service.Matches.Resign))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/cancel", OperationID: "cancel", Security: tokenNeeded,
		Summary: "Cancel a match that has not started, or give up your seat in it."}, a.onSeat(a.Service.Lobby.Leave))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/draw", OperationID: "draw", Security: tokenNeeded,
		Summary: "Offer a draw, or accept one. An offer lapses when someone else plays on."}, a.onSeat(a.Service.Matches.OfferDraw))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/draw/accept", OperationID: "accept-draw",
		Security: tokenNeeded, Summary: "Accept a draw, but only if it is still on offer."}, a.onSeat(a.Service.Matches.AcceptDraw))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/draw/decline", OperationID: "decline-draw",
		Security: tokenNeeded, Summary: "Withdraw your offer, or else decline the others'."}, a.onSeat(a.Service.Matches.DeclineDraw))
}

// seated returns a match in which the caller's token holds a seat.
func (a *API) seated(ctx context.Context, id game.ID) (*access.View, error) {
	if askerOf(ctx).Actor == (game.Actor{}) {
		return nil, errToken
	}
	m, err := a.Service.Matches.Get(ctx, askerOf(ctx), id)
	if err == nil && m.Own == 0 {
		return nil, errToken
	}
	return m, err
}

type move struct {
	Version int    `json:"version" minimum:"0" doc:"The version that the move was chosen on."`
	Move    string `json:"move" doc:"One of legal_moves, or anything that /move takes in Discord, such as a whole turn of paper soccer."`
}

func (a *API) move(ctx context.Context, in *struct {
	Address
	Body move
}) (*matchAnswer, error) {
	m, err := a.seated(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	key := access.HashSecret(strconv.Itoa(in.Body.Version) + " " + in.Body.Move)[:16]
	play := func() (*matchAnswer, error) {
		return answer(a.Service.Matches.Play(ctx, askerOf(ctx), m.ID, game.Attempt{Text: in.Body.Move, Version: in.Body.Version, Key: key}))
	}
	if m.Players.With(game.AI) != 0 {
		return spending(ctx, a.guard.aiMoves, "moves against the AI", play)
	}
	return play()
}

type useCase func(context.Context, access.Asker, game.ID) (*access.View, error)

func (a *API) onSeat(how useCase) func(context.Context, *Address) (*matchAnswer, error) {
	return func(ctx context.Context, in *Address) (*matchAnswer, error) {
		m, err := a.seated(ctx, in.ID)
		if err != nil {
			return nil, err
		}
		return answer(how(ctx, askerOf(ctx), m.ID))
	}
}

type pageLink struct {
	Page string `json:"page_url"`
}

// issuer makes a pass for the touch board.
type issuer func(context.Context, access.Asker, *access.View) (string, error)

func pageURL(ctx context.Context, who access.Asker, m *access.View, issue issuer) (string, error) {
	pass, err := issue(ctx, who, m)
	if err != nil {
		return "", err
	}
	return people.PageURL(ctx.Value(siteKey{}).(string), m.ID, pass), nil
}

func (a *API) replacePage(ctx context.Context, in *Address) (*struct{ Body pageLink }, error) {
	m, err := a.seated(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	link, err := pageURL(ctx, askerOf(ctx), m, a.Service.Passes.Replace)
	return &struct{ Body pageLink }{pageLink{link}}, err
}
