package web

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
)

// setup is what the page needs before anything else.
type setup struct {
	Language    text.Language            `json:"language"`
	Languages   map[text.Language]string `json:"languages"`
	Texts       map[string]string        `json:"texts"`
	Games       []offer                  `json:"games"`
	PublicURL   string                   `json:"publicURL"`
	Application string                   `json:"application"`
	Clocks      []string                 `json:"clocks"`
}

type offer struct {
	Kind    game.Kind           `json:"kind"`
	Levels  []game.Level        `json:"levels"`
	Options map[string][]string `json:"options"`
	Seats   int                 `json:"seats"`
	// Shares says that two can play it on one device.
	Shares  bool `json:"shares"`
	Puzzles bool `json:"puzzles"`
}

// pageTexts holds the leads of the catalog's keys that the page shows.
var pageTexts = strings.Fields(`page. button. level. choice. option. board. picture. reason. puzzle. replay.turn lobby. coach.
	refusal.fence- refusal.no-fences refusal.large-record challenge. seek. event. format. stats.provisional learn.
	sharing. together. replay.notation`)

func (s *Site) setup(_ context.Context, f *form) (setup, error) {
	out := setup{Language: f.language(), Languages: map[text.Language]string{}, PublicURL: s.PublicURL, Clocks: lobby.UsualClocks}
	leads := pageTexts[:len(pageTexts):len(pageTexts)]
	for _, rules := range s.Service.Library {
		spec := rules.Spec()
		o := offer{Kind: spec.Kind, Levels: spec.Levels, Options: map[string][]string{}, Seats: spec.MaxSeats}
		o.Shares, o.Puzzles = !game.Offers[game.Simultaneous](rules), slices.Contains(s.Service.Puzzles.Kinds(), spec.Kind)
		for _, option := range spec.Options {
			o.Options[option.Name] = option.Values
		}
		out.Games, leads = append(out.Games, o), append(leads, string(spec.Kind)+".")
	}
	for _, l := range text.Languages {
		out.Languages[l] = l.T("common.language")
	}
	if out.Texts = out.Language.Templates(leads); s.Discord != nil {
		out.Application = s.Discord.ApplicationID()
	}
	return out, nil
}

// hall is what the lobby lists.
type hall struct {
	Own    []listed `json:"own"`
	Public []listed `json:"public"`
	// Events is nil outside a server.
	Events []listedEvent `json:"events,omitzero"`
	// Programs holds the names of some that are connected.
	Programs []string `json:"programs"`
}

type listedEvent struct {
	ID    game.ID `json:"id"`
	Title string  `json:"title"`
	Terms string  `json:"terms"`
}

type listed struct {
	ID     game.ID     `json:"id"`
	Game   game.Kind   `json:"game"`
	Status game.Status `json:"status"`
	Names  []string    `json:"names"`
	Awaits bool        `json:"awaits"`
}

const listedEach = 10

func (s *Site) hall(ctx context.Context, f *form) (hall, error) {
	who, err := s.asker(ctx, f)
	if err != nil {
		return hall{}, err
	}
	own, err := s.Service.Matches.Own(ctx, who)
	out := hall{Own: list(f.language(), own), Public: []listed{}, Programs: []string{}}
	for _, status := range []game.Status{game.Open, game.Running} {
		if err != nil {
			break
		}
		var page lobby.Page
		page, err = s.Service.Lobby.Public(ctx, who, "", status, lobby.Span{Limit: listedEach})
		out.Public = append(out.Public, list(f.language(), page.Matches)...)
	}
	programs, programsErr := s.Service.Programs.Find(ctx, "", listedEach)
	for _, p := range programs {
		if p.Online {
			out.Programs = append(out.Programs, p.Name)
		}
	}
	cups, cupsErr := s.Service.Cups.Nearby(ctx, who)
	if who.Place.Community != "" {
		out.Events = []listedEvent{}
	}
	for _, t := range cups {
		out.Events = append(out.Events, listedEvent{t.ID, f.language().Event(t), f.language().EventTerms(t)})
	}
	return out, cmp.Or(err, programsErr, cupsErr)
}

func list(l text.Language, matches []*access.View) []listed {
	all := make([]listed, len(matches))
	for i, m := range matches {
		all[i] = listed{ID: m.ID, Game: m.Kind, Status: m.Status, Awaits: m.Awaits()}
		for _, p := range m.Players {
			all[i].Names = append(all[i].Names, l.Player(p))
		}
	}
	return all
}
