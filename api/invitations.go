package api

import (
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
)

func (a *API) routeInvitations(spec huma.API) {
	register(a, spec, huma.Operation{
		Method: http.MethodPost, Path: "/games/look-up", OperationID: "look-up", Security: programOptional,
		Summary: "See what an invite code leads to, without joining. A wrong code counts as it does for joining.",
	}, a.lookUp)
}

type typedCode struct {
	Code string `json:"code" maxLength:"40"`
}

type challenge struct {
	Game        game.Kind    `json:"game"`
	Host        player       `json:"host"`
	Options     game.Options `json:"options,omitempty"`
	Seats       int          `json:"seats"`
	Vacant      int          `json:"vacant" doc:"How many of the seats can still be taken."`
	TurnSeconds int          `json:"turn_seconds"`
	Clock       string       `json:"clock,omitempty"`
	Expires     time.Time    `json:"expires,omitzero"`
}

type challengeAnswer struct{ Body challenge }

func (a *API) lookUp(ctx context.Context, in *struct{ Body typedCode }) (*challengeAnswer, error) {
	m, err := a.Service.Lobby.LookUp(ctx, askerOf(ctx), in.Body.Code)
	if err != nil {
		return nil, err
	}
	c := challenge{
		Game: m.Kind, Host: encodePlayer(m, m.Host), Options: m.Options, Seats: len(m.Players),
		TurnSeconds: int(m.TurnTime.Seconds()), Clock: m.Clock.String(), Expires: m.Until.UTC(),
	}
	for range m.Players.With(game.Vacant).All {
		c.Vacant++
	}
	return &challengeAnswer{c}, nil
}
