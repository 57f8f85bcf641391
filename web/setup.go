package web

import (
	"context"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/render/sketch"
	"kickabout/render/theme"
	"kickabout/service/lobby"
	"kickabout/text"
	"kickabout/web/screen"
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
	Shirts      []namedShirt             `json:"shirts"`
}

type offer struct {
	Kind    game.Kind           `json:"kind"`
	Levels  []game.Level        `json:"levels"`
	Options map[string][]string `json:"options"`
	Seats   int                 `json:"seats"`
	// Shares says that two can play it on one device.
	Shares  bool             `json:"shares"`
	Puzzles bool             `json:"puzzles"`
	Lessons int              `json:"lessons"`
	Art     sketch.Miniature `json:"art"`
}

// pageTexts holds the leads of the catalog's keys that the page shows.
var pageTexts = strings.Fields(`page. button. level. choice. option. board. picture. reason. replay.turn lobby. coach. analysis.
	puzzle.daily puzzle.another puzzle.short-solved puzzle.reveal puzzle.practise puzzle.themes review.why review.learn review.back
	refusal.fence- refusal.no-fences refusal.large-record challenge. seek. event. format. stats.provisional learn.
	home. you. shirt. toggle.hints toggle.auto-roll toggle.fast-ai player.guest offline. sharing. together. push. replay.notation`)

func (s *Site) setup(_ context.Context, f *form) (setup, error) {
	out := s.standingSetup(f.language())
	out.Texts, out.PublicURL = out.Language.Templates(pageLeads(s.Service.Library)), s.PublicURL
	if s.Discord != nil {
		out.Application = s.Discord.ApplicationID()
	}
	return out, nil
}

func pageLeads(library game.Library) []string {
	leads := slices.Clone(pageTexts)
	for _, rules := range library {
		leads = append(leads, string(rules.Spec().Kind)+".")
	}
	return leads
}

// standingSetup is the part that no setting changes, less the texts.
func (s *Site) standingSetup(language text.Language) setup {
	out := setup{Language: language, Languages: map[text.Language]string{}, Clocks: lobby.UsualClocks}
	for _, rules := range s.Service.Library {
		spec := rules.Spec()
		o := offer{Kind: spec.Kind, Levels: spec.Levels, Options: map[string][]string{}, Seats: spec.MaxSeats}
		o.Shares, o.Puzzles = !game.Offers[game.Simultaneous](rules), slices.Contains(s.Service.Puzzles.Kinds(), spec.Kind)
		if teacher, teaches := rules.(lesson.Teacher); teaches {
			o.Lessons = len(teacher.Course().Lessons)
		}
		o.Art = s.Sketchers[spec.Kind].Miniature(samplePosition(rules), theme.Dress(make(game.Players, 2)))
		for _, option := range spec.Options {
			o.Options[option.Name] = option.Values
		}
		out.Games = append(out.Games, o)
	}
	for _, worn := range theme.Shirts {
		out.Shirts = append(out.Shirts, namedShirt{worn.Name, screen.Shirts[worn.Name]})
	}
	for _, l := range text.Languages {
		out.Languages[l] = l.T("common.language")
	}
	return out
}

type namedShirt struct {
	Name string `json:"name"`
	screen.Shirt
}

// samplePosition is a game's art: a few moves into a match, and always the same.
func samplePosition(rules game.Rules) game.State {
	const moves, seed = 14, game.Seed("art")
	options, _ := rules.Spec().Complete(nil) // the defaults are valid
	position := rules.Start(game.Setup{Options: options, Seed: seed, Seats: 2, Edition: game.Edition})
	for n := 0; n < moves && position.Outcome() == nil && !game.Offers[game.Simultaneous](rules); n++ {
		seat := position.Waiting().First()
		legal := position.Legal(seat)
		_ = position.Play(seat, legal[seed.Draw("move", n, len(legal))]) // it is legal
	}
	return position
}
