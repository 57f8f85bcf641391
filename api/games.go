package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/service/lobby"
)

func (a *API) routeGames(spec huma.API) {
	register(a, spec, huma.Operation{
		Method: http.MethodPost, Path: "/games", OperationID: "create", DefaultStatus: http.StatusCreated, Security: programOptional,
		Summary: "Create a match, against the AI, against a registered program or with open seats.",
	}, a.create)
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games", OperationID: "list",
		Summary: "List public matches, newest first.",
	}, a.list)
	register(a, spec, huma.Operation{
		Method: http.MethodPost, Path: "/games/join", OperationID: "join-by-code", Security: programOptional,
		Summary: "Take a seat with an invite code.",
	}, a.joinByCode)
	register(a, spec, huma.Operation{
		Method: http.MethodPost, Path: "/games/{id}/join", OperationID: "join", Security: programOptional,
		Summary: "Take a seat in a public match.",
	}, a.join)
	register(a, spec, huma.Operation{
		Method: http.MethodGet, Path: "/games/{id}", OperationID: "get", Security: tokenOptional,
		Summary: "Get a match. A private one needs a seat token.",
	}, a.get)
}

// Address names a match. It is exported so that huma can see into the inputs that embed it.
type Address struct {
	ID game.ID `path:"id" maxLength:"64"`
}

type matchAnswer struct{ Body match }

func answer(m *access.View, err error) (*matchAnswer, error) {
	if err != nil {
		return nil, err
	}
	v, err := encodeMatch(m)
	return &matchAnswer{v}, err
}

func (a *API) get(ctx context.Context, in *Address) (*matchAnswer, error) {
	return answer(a.Service.Matches.Get(ctx, askerOf(ctx), in.ID))
}

type seat struct {
	Token string    `json:"token" doc:"Secret, and shown only here. Empty for a registered program, whose own token holds the seat."`
	Seat  game.Seat `json:"seat"`
	Code  game.Code `json:"code,omitempty" doc:"The invite code, for the host of a match with open seats. Also for /join in Discord."`
	Page  string    `json:"page_url,omitempty" doc:"Opens this seat on the touch board. As secret as the token."`
	Match match     `json:"match"`
}

type seatAnswer struct{ Body seat }

// sit makes a seat token, unless the caller is a registered program, and calls take to seat its holder.
func (a *API) sit(ctx context.Context, name string, take func(access.Asker) (*access.View, error)) (*seatAnswer, error) {
	who, token := askerOf(ctx), ""
	if !who.User.IsProgram() {
		token = rand.Text()
		who.TokenHash, who.Name = access.HashSecret(token), name
	}
	m, err := spending(ctx, a.guard.seats, "new matches", func() (*access.View, error) { return take(who) })
	if err != nil {
		return nil, err
	}
	s := seat{Token: token, Seat: m.Seat, Code: m.Code}
	s.Page, _ = pageURL(ctx, who, m, a.Service.Passes.Issue) // the seat is taken, so its token must go out regardless
	s.Match, err = encodeMatch(m)
	return &seatAnswer{s}, err
}

type newMatch struct {
	Game        game.Kind    `json:"game" doc:"paper-soccer, dice-soccer, quoridor or bounce-out."`
	Name        string       `json:"name,omitempty" doc:"Yours, up to 32 characters."`
	Public      bool         `json:"public,omitempty"`
	Level       game.Level   `json:"level,omitempty" doc:"The AI takes the other seats, at this level."`
	Seats       int          `json:"seats,omitempty" minimum:"2" maximum:"4" default:"2"`
	Seat        game.Seat    `json:"seat,omitempty" minimum:"0" maximum:"1" doc:"Yours. Seat 0 moves first."`
	TurnSeconds int          `json:"turn_seconds,omitempty" minimum:"60" maximum:"259200"`
	Options     game.Options `json:"options,omitempty" doc:"As in Discord, such as mode, rules and size in paper soccer."`
	Clock       string       `json:"clock,omitempty" maxLength:"20" doc:"Minutes for the match + seconds a turn, such as 3+2."`
	Casual      bool         `json:"casual,omitempty" doc:"Leaves the ladder of programs as it is."`
	Record      string       `json:"record,omitempty" doc:"A match to play on from, unrated, in any notation that kickabout render reads."`
	Number      int          `json:"record_number,omitempty" minimum:"1" doc:"Which of the record's games, if it holds several."`
	Program     string       `json:"program,omitempty" maxLength:"64" doc:"Challenges the registered program of this name."`
}

func (a *API) create(ctx context.Context, in *struct{ Body newMatch }) (*seatAnswer, error) {
	asked := in.Body
	chosen, err := record.Choose(asked.Record, asked.Number)
	if err != nil {
		return nil, err
	}
	wish := lobby.Wish{
		Kind: asked.Game, Options: asked.Options, Seats: asked.Seats, Seat: asked.Seat, Level: asked.Level,
		TurnTime: time.Duration(asked.TurnSeconds) * time.Second, Clock: asked.Clock, Casual: asked.Casual, Program: asked.Program,
		Visibility: game.Private, WithCode: asked.Level == "" && asked.Program == "", Record: chosen,
	}
	if asked.Public {
		wish.Visibility = game.Public
	}
	return a.sit(ctx, asked.Name, func(who access.Asker) (*access.View, error) { return a.Service.Lobby.Create(ctx, who, wish) })
}

type invitation struct {
	Code string `json:"code" maxLength:"40"`
	Name string `json:"name,omitempty"`
}

func (a *API) joinByCode(ctx context.Context, in *struct{ Body invitation }) (*seatAnswer, error) {
	return a.sit(ctx, in.Body.Name, func(who access.Asker) (*access.View, error) {
		return a.Service.Lobby.JoinByCode(ctx, who, in.Body.Code)
	})
}

type newcomer struct {
	Name string `json:"name,omitempty"`
}

func (a *API) join(ctx context.Context, in *struct {
	Address
	Body *newcomer
}) (*seatAnswer, error) {
	name := cmp.Or(in.Body, &newcomer{}).Name
	return a.sit(ctx, name, func(who access.Asker) (*access.View, error) { return a.Service.Lobby.Join(ctx, who, in.ID) })
}

type listQuery struct {
	Page   int         `query:"page" minimum:"1" maximum:"10000" default:"1"`
	Size   int         `query:"size" minimum:"1" maximum:"100" default:"20"`
	Game   game.Kind   `query:"game"`
	Status game.Status `query:"status" enum:"open,running,finished,called-off"`
}

type page struct {
	Matches []match `json:"matches"`
	Page    int     `json:"page"`
	Size    int     `json:"size"`
	Total   int     `json:"total"`
	Pages   int     `json:"pages"`
}

func (a *API) list(ctx context.Context, in *listQuery) (*struct{ Body page }, error) {
	span := lobby.Span{Offset: (in.Page - 1) * in.Size, Limit: in.Size}
	found, err := a.Service.Lobby.Public(ctx, askerOf(ctx), in.Game, in.Status, span)
	p := page{make([]match, len(found.Matches)), in.Page, in.Size, found.Total, (found.Total + in.Size - 1) / in.Size}
	for i := 0; i < len(found.Matches) && err == nil; i++ {
		p.Matches[i], err = encodeMatch(found.Matches[i])
	}
	return &struct{ Body page }{p}, err
}
