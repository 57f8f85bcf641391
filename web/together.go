package web

import (
	"context"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/service/together"
	"kickabout/text"
	"kickabout/web/screen"
)

// togetherForm is what a page in the Activity sends besides its instance.
type togetherForm struct {
	// Changed says that Discord has told the page of someone's coming or going.
	Changed bool
	Friend  game.UserID
}

// gathering is who else is in the page's instance of the Activity, and what they play.
type gathering struct {
	Friends []friend `json:"friends"`
	Tables  []table  `json:"tables"`
	// Opens is a match to go to now.
	Opens game.ID `json:"opens"`
	// Note says why nothing is shown.
	Note string `json:"note"`
}

type friend struct {
	ID   game.UserID `json:"id"`
	Name string      `json:"name"`
}

type table struct {
	ID    game.ID   `json:"id"`
	Game  game.Kind `json:"game"`
	Names []string  `json:"names"`
	Own   bool      `json:"own"`
	// Challenger is the name of its host, if it waits for the viewer to accept.
	Challenger string `json:"challenger"`
	// Line names those who want to play the winner. InLine says that the viewer is one.
	Line   []string `json:"line"`
	InLine bool     `json:"inLine"`
}

func (s *Site) attendee(ctx context.Context, f *form) (access.Asker, together.Visit, error) {
	if s.Discord == nil {
		return access.Asker{}, together.Visit{}, access.ErrBadPass
	}
	who, err := s.holder(ctx, f, s.lookups)
	return who, together.Visit{Instance: f.Instance, Changed: f.Changed, RollCall: s.Discord.RollCall}, err
}

func (s *Site) look(ctx context.Context, f *form) (gathering, error) {
	who, visit, err := s.attendee(ctx, f)
	if err != nil {
		return gathering{}, err
	}
	g, err := s.Service.Together.Look(ctx, who, visit)
	if err == nil && g.Opens != "" { // or their next launch would open it again
		_, err = s.Service.Passes.NoteLaunch(ctx, who, "")
	}
	out := gathering{Friends: []friend{}, Tables: []table{}, Opens: g.Opens}
	if g.Barred {
		out.Note = f.language().Refusal(game.ErrBarred, screen.Quote)
	}
	for _, p := range g.Friends {
		out.Friends = append(out.Friends, friend{p.User, game.PlainName(p.Name)})
	}
	for _, t := range g.Tables {
		out.Tables = append(out.Tables, describeTable(f.language(), who, t))
	}
	return out, err
}

func describeTable(l text.Language, who access.Asker, t together.Table) table {
	out := table{ID: t.ID, Game: t.Kind, Own: t.Own != 0, Line: []string{}}
	for _, p := range t.Players {
		out.Names = append(out.Names, l.Player(p))
	}
	if t.Own&t.Players.With(game.Invited) != 0 {
		out.Challenger = out.Names[t.Host]
	}
	for _, p := range t.Line {
		out.Line, out.InLine = append(out.Line, game.PlainName(p.Name)), out.InLine || p.User == who.User
	}
	return out
}

func (s *Site) awaitWinner(ctx context.Context, f *form) (struct{}, error) {
	who, visit, err := s.attendee(ctx, f)
	if err == nil {
		err = s.Service.Together.AwaitWinner(ctx, who, visit, f.Match)
	}
	return struct{}{}, err
}

// challenge gives no pass, since the page's own opens the seat.
func (s *Site) challenge(ctx context.Context, f *form) (screen.Seat, error) {
	who, visit, err := s.attendee(ctx, f)
	if err == nil {
		err = spend(s.seats, who)
	}
	if err != nil {
		return screen.Seat{}, err
	}
	v, err := s.Service.Together.Challenge(ctx, who, visit, f.Friend, lobby.Wish{Kind: f.Game, Language: string(f.language())})
	if err != nil {
		return screen.Seat{}, err
	}
	return screen.Seat{Match: v.ID}, nil
}
