package api

import (
	"context"
	"math"
	"net/http"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/game/rating"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/service/people"
)

func (a *API) routePrograms(spec huma.API) {
	data := spec.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[ownEvent](), true, "")
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/me/events", OperationID: "own-events", Security: programNeeded,
		Summary:   "Follow all your challenges and matches as server-sent events. It begins with each that is unfinished.",
		Responses: okOrProblem("Each event's data", "text/event-stream", data),
	}, a.ownEvents)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/me", OperationID: "me", Security: programNeeded,
		Summary: "Get your name, and your unfinished challenges and matches."}, a.me)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/accept", OperationID: "accept", Security: programNeeded,
		Summary: "Accept a challenge."}, a.onChallenge(a.Service.Lobby.Join))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/decline", OperationID: "decline", Security: programNeeded,
		Summary: "Decline a challenge."}, a.onChallenge(a.Service.Lobby.Leave))
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/seeks", OperationID: "seek", Security: programNeeded,
		Summary: "Seek a rated match against a program near your rating. After 20 seconds the nearest level of the AI steps in."}, a.seek)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/ladder", OperationID: "ladder",
		Summary: "Get the top of a game's ladder of programs."}, a.ladder)
}

func askingProgram(ctx context.Context) (access.Asker, error) {
	if !askerOf(ctx).User.IsProgram() {
		return access.Asker{}, people.ErrBadToken
	}
	return askerOf(ctx), nil
}

func (a *API) onChallenge(how useCase) func(context.Context, *Address) (*matchAnswer, error) {
	return func(ctx context.Context, in *Address) (*matchAnswer, error) {
		if _, err := askingProgram(ctx); err != nil {
			return nil, err
		}
		return a.onSeat(how)(ctx, in)
	}
}

type identity struct {
	Name    string     `json:"name"`
	Matches []ownEvent `json:"matches"`
}

func (a *API) me(ctx context.Context, _ *struct{}) (*struct{ Body identity }, error) {
	who, err := askingProgram(ctx)
	if err != nil {
		return nil, err
	}
	own, err := a.Service.Matches.Own(ctx, who)
	out := identity{who.Name, make([]ownEvent, len(own))}
	for i := 0; i < len(own) && err == nil; i++ {
		out.Matches[i], err = encodeOwn(own[i])
	}
	return &struct{ Body identity }{out}, err
}

type newSeek struct {
	Game        game.Kind `json:"game"`
	TurnSeconds int       `json:"turn_seconds,omitempty" minimum:"60" maximum:"259200" doc:"Only seeks with the same times meet."`
	Clock       string    `json:"clock,omitempty" maxLength:"20"`
}

func (a *API) seek(ctx context.Context, in *struct{ Body newSeek }) (*matchAnswer, error) {
	who, err := askingProgram(ctx)
	if err != nil {
		return nil, err
	}
	wish := lobby.Wish{Kind: in.Body.Game, TurnTime: time.Duration(in.Body.TurnSeconds) * time.Second, Clock: in.Body.Clock}
	return answer(spending(ctx, a.guard.seats, "new matches", func() (*access.View, error) { return a.Service.Lobby.Seek(ctx, who, wish) }))
}

type ladder struct {
	Established     []rung `json:"established" doc:"Best first, with the AI's levels, whose ratings are fixed."`
	Provisional     []rung `json:"provisional" doc:"Too uncertain to rank, or earned against fewer than three different opponents."`
	MoreEstablished int    `json:"more_established" doc:"How many come below the list, counted up to 500."`
	MoreProvisional int    `json:"more_provisional" doc:"The same for the provisional ones."`
}

type rung struct {
	Name   string     `json:"name,omitempty"`
	Level  game.Level `json:"level,omitempty"`
	Rating float64    `json:"rating"`
	Wins   int        `json:"wins"`
	Draws  int        `json:"draws"`
	Losses int        `json:"losses"`
}

const rungsShown = 100

func (a *API) ladder(ctx context.Context, in *struct {
	Game game.Kind `query:"game" default:"paper-soccer"`
}) (*struct{ Body ladder }, error) {
	board, err := a.Service.Ladder.OfPrograms(ctx, askerOf(ctx), []game.Kind{in.Game}, rungsShown)
	if err != nil {
		return nil, err
	}
	rungs := func(standings []rating.Standing) []rung {
		all := slices.Grow([]rung{}, len(standings))
		for _, s := range standings {
			all = append(all, rung{s.Name, s.BestLevel, math.Round(s.Rating.Value), s.Wins, s.Draws, s.Losses})
		}
		return all
	}
	established, provisional := board.Rankings[0].Established, board.Rankings[0].Provisional
	return &struct{ Body ladder }{ladder{rungs(established.Top), rungs(provisional.Top), established.More, provisional.More}}, nil
}
