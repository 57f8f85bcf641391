package api

import (
	"encoding/json"
	"math"
	"reflect"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/text"
)

// match is what programs see of a match. It holds no Discord ID, and no secret before its time.
type match struct {
	ID         game.ID         `json:"id"`
	Game       game.Kind       `json:"game"`
	Status     game.Status     `json:"status" enum:"open,running,finished,called-off"`
	Public     bool            `json:"public"`
	Rated      bool            `json:"rated" doc:"On the ladder of people, or of programs. One that is hardly played ends unrated."`
	Version    int             `json:"version" doc:"Send it with a move."`
	Options    game.Options    `json:"options"`
	Players    []player        `json:"players" doc:"By seat, from 0. Seat 0 moves first."`
	ToMove     []game.Seat     `json:"to_move" doc:"The seats that may move now."`
	Position   json.RawMessage `json:"position" doc:"Each game has its own form."`
	Legal      []game.Move     `json:"legal_moves" doc:"For a seat that may move. In Bounce Out it is a sample."`
	Aliases    []string        `json:"legal_numbers,omitempty" doc:"Quoridor: the same moves in numbers."`
	MoveCount  int             `json:"move_count" doc:"The log's length. An undo in Discord shortens it."`
	Result     *result         `json:"result,omitempty"`
	Created    time.Time       `json:"created"`
	Deadline   *time.Time      `json:"deadline,omitempty" doc:"When the turn or the invitation runs out."`
	Commitment string          `json:"seed_sha256,omitempty" doc:"In games with dice."`
	Seed       game.Seed       `json:"seed,omitempty" doc:"In games with dice, once the match is over."`
	Clock      string          `json:"clock,omitempty" doc:"Minutes for the match and seconds added a turn, such as 3+2."`
	DrawOffers []game.Seat     `json:"draw_offers,omitempty" doc:"The seats that offer a draw."`
}

type player struct {
	Role   game.Role     `json:"role" enum:"vacant,invited,person,program,ai,forgotten"`
	Name   string        `json:"name"`
	Level  game.Level    `json:"level,omitempty"`
	Left   *int64        `json:"left_ms,omitempty" doc:"Their time for the match, if it has a clock."`
	Rating *ratingChange `json:"rating,omitempty" doc:"What a rated match did."`
}

type ratingChange struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
}

type result struct {
	Reason game.Reason `json:"reason"`
	Winner *game.Seat  `json:"winner,omitempty" doc:"Absent after a draw, and if the match was called off."`
	Ranks  []int       `json:"ranks,omitempty" doc:"Each seat's place; 0 is the best."`
}

func encodeMatch(m *access.View) (v match, err error) {
	v = match{
		ID: m.ID, Game: m.Kind, Status: m.Status, Public: m.Visibility == game.Public, Rated: m.Status != game.Open && m.IsRated(),
		Version: m.Version, Options: game.Options{}, ToMove: slices.AppendSeq([]game.Seat{}, m.Waiting().All), Legal: []game.Move{},
		MoveCount: len(m.Log), Created: m.Created.UTC().Truncate(time.Millisecond), Commitment: m.Commitment(),
		Clock: m.Clock.String(), DrawOffers: slices.Collect(m.DrawOffers.All),
	}
	if m.Options != nil {
		v.Options = m.Options
	}
	for seat := range m.Players {
		v.Players = append(v.Players, encodePlayer(m, game.Seat(seat)))
	}
	if len(v.ToMove) > 0 {
		v.Legal = m.State.Legal(v.ToMove[0])
	}
	for _, move := range v.Legal {
		if number := alias(m.Match, move); number != "" {
			v.Aliases = append(v.Aliases, number)
		}
	}
	if !m.Until.IsZero() {
		v.Deadline = new(m.Until.UTC())
	}
	if m.Outcome != nil {
		if v.Result = (&result{Reason: m.Outcome.Reason, Ranks: m.Outcome.Ranks}); m.Outcome.Winner() != game.Nobody {
			v.Result.Winner = new(m.Outcome.Winner())
		}
	}
	if v.Commitment != "" {
		v.Seed = m.Seed
	}
	v.Position, err = m.State.Public()
	return v, err
}

func encodePlayer(m *access.View, seat game.Seat) player {
	p := m.Players[seat]
	v := player{Role: p.Role, Name: text.English.PlainPlayer(p), Level: p.Level}
	if p.Role == game.Guest { // released programs know no such role
		v.Role = game.Person
	}
	if m.Clock.Bank > 0 && m.Started != 0 && p.Role != game.AI {
		v.Left = new(m.TimeLeft(seat).Milliseconds())
	}
	if change := m.ChangeOf(seat); change != (game.Change{}) {
		v.Rating = &ratingChange{math.Round(change.From), math.Round(change.To)}
	}
	return v
}

// typePositions gives the field position its forms in the OpenAPI document.
func typePositions(schemas huma.Registry, library game.Library) {
	position := schemas.Schema(reflect.TypeFor[match](), false, "").Properties["position"]
	for _, rules := range library {
		typed, ok := rules.(game.TypedPositions)
		if !ok { // then it may be anything
			position.AnyOf = nil
			return
		}
		position.AnyOf = append(position.AnyOf, schemas.Schema(typed.PositionType(), true, ""))
	}
}

func alias(m *game.Match, move game.Move) string {
	if aliased, ok := m.State.(game.Aliased); ok {
		return aliased.Alias(move)
	}
	return ""
}
