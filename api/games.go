package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
)

func (a *API) routeGames(spec huma.API) {
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games", OperationID: "create", DefaultStatus: http.StatusCreated,
		Summary: "Create a match, against the AI or with open seats."}, a.create)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games", OperationID: "list", Summary: "List public matches, newest first."}, a.list)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/join", OperationID: "join-by-code", Summary: "Take a seat with an invite code."}, a.joinByCode)
	register(a, spec, huma.Operation{Method: http.MethodPost, Path: "/games/{id}/join", OperationID: "join", Summary: "Take a seat in a public match."}, a.join)
	register(a, spec, huma.Operation{Method: http.MethodGet, Path: "/games/{id}", OperationID: "get", Security: tokenOptional,
		Summary: "Get a match. A private one needs a seat token."}, a.get)
}

// Address names a match. It is exported so that huma can see into the inputs that embed it.
type Address struct {
	ID game.ID `path:"id" maxLength:"64"`
}

type matchAnswer struct{ Body match }

func (a *API) answer(m *game.Match, err error) (*matchAnswer, error) {
	if err != nil {
		return nil, err
	}
	v, err := a.view(m)
	return &matchAnswer{v}, err
}

// visible returns a match that the caller may see. Any other is as missing as one that never was.
func (a *API) visible(ctx context.Context, id game.ID) (*game.Match, error) {
	m, err := a.Service.Match(ctx, game.ID(game.Tidy(string(id))))
	if err == nil && m.Visibility != game.Public && m.Players.Of(callerOf(ctx).actor) == 0 {
		return nil, game.ErrNotFound
	}
	return m, err
}

func (a *API) get(ctx context.Context, in *Address) (*matchAnswer, error) {
	return a.answer(a.visible(ctx, in.ID))
}

type seat struct {
	Token string    `json:"token" doc:"Secret, and shown only here."`
	Seat  game.Seat `json:"seat"`
	Code  game.Code `json:"code,omitempty" doc:"The invite code, for the host of a match with open seats. It works with /join in Discord too."`
	Match match     `json:"match"`
}

type seatAnswer struct{ Body seat }

// sit gives the caller a token, and the seat that take finds for it.
func (a *API) sit(ctx context.Context, name string, take func(game.Player) (*game.Match, error)) (*seatAnswer, error) {
	name, err := game.CleanName(name)
	if err != nil {
		return nil, err
	}
	if err := spend(ctx, a.guard.seats, "new matches"); err != nil {
		return nil, err
	}
	token := rand.Text()
	p := game.Player{Role: game.Program, Name: name, TokenHash: hashToken(token)}
	m, err := take(p)
	if err != nil {
		return nil, err
	}
	s := seat{Token: token, Seat: m.SeatOf(p.Actor())}
	if s.Seat == m.Host {
		s.Code = m.Code
	}
	s.Match, err = a.view(m)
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
}

func (a *API) create(ctx context.Context, in *struct{ Body newMatch }) (*seatAnswer, error) {
	wish := in.Body
	p := game.Proposal{
		Kind: wish.Game, Options: wish.Options, Host: wish.Seat, TurnTime: time.Duration(wish.TurnSeconds) * time.Second,
		Visibility: game.Private, WithCode: wish.Level == "", Players: make(game.Players, cmp.Or(wish.Seats, 2)),
	}
	if wish.Public {
		p.Visibility = game.Public
	}
	for i := range p.Players {
		if p.Players[i].Role = game.Vacant; wish.Level != "" {
			p.Players[i] = game.Player{Role: game.AI, Level: wish.Level}
		}
	}
	return a.sit(ctx, wish.Name, func(host game.Player) (*game.Match, error) {
		p.Players[p.Host] = host
		return a.Service.Create(ctx, p)
	})
}

type invitation struct {
	Code string `json:"code" maxLength:"40"`
	Name string `json:"name,omitempty"`
}

func (a *API) joinByCode(ctx context.Context, in *struct{ Body invitation }) (*seatAnswer, error) {
	return a.sit(ctx, in.Body.Name, func(p game.Player) (*game.Match, error) {
		return a.Service.JoinByCode(ctx, game.ParseCode(in.Body.Code), callerOf(ctx).client, p)
	})
}

type newcomer struct {
	Name string `json:"name,omitempty"`
}

func (a *API) join(ctx context.Context, in *struct {
	Address
	Body *newcomer
}) (*seatAnswer, error) {
	m, err := a.visible(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	return a.sit(ctx, cmp.Or(in.Body, &newcomer{}).Name, func(p game.Player) (*game.Match, error) { return a.Service.Join(ctx, m.ID, p) })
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
	if in.Game != "" {
		rules, err := a.Service.Library.Find(in.Game)
		if err != nil {
			return nil, err
		}
		in.Game = rules.Spec().Kind
	}
	matches, total, err := a.Service.List(ctx, game.Query{Shelf: game.Published, Kind: in.Game, Status: in.Status, Offset: (in.Page - 1) * in.Size, Limit: in.Size})
	p := page{make([]match, len(matches)), in.Page, in.Size, total, (total + in.Size - 1) / in.Size}
	for i := 0; i < len(matches) && err == nil; i++ {
		p.Matches[i], err = a.view(matches[i])
	}
	return &struct{ Body page }{p}, err
}
