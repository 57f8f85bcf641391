package bot

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/text"
)

// The pages of a game's help after the first, which has its rules. A picture would push any text out of a phone's sight.
const (
	picturePage = "picture"
	morePage    = "more"
)

// help is /help and its buttons, whose argument is "game" or "game.page".
func help(ctx context.Context, c *call) error {
	chosen, page, _ := strings.Cut(c.control.arg, ".")
	kind := cmp.Or(game.Kind(chosen), game.Kind(c.in.Options["game"]), c.show.kinds[0])
	g, known := c.show.games[kind]
	if !known {
		return errUnknownControl
	}
	l := c.language(ctx)
	var others []discord.Component
	for _, other := range c.show.kinds {
		others = append(others, discord.Button(verbHelp.with(string(other)), "", l.Game(other)).If(other != kind))
	}
	turnTo := func(to, label string) discord.Component {
		return discord.Button(verbHelp.with(string(kind)+"."+to), "", label)
	}
	play := discord.Row{discord.Button(verbTry.with(string(kind)), "▶️", l.T("page.ai")).In(discord.Green)}
	card := pad.Card{Rows: []discord.Row{append(discord.Row{turnTo("", l.T("button.back"))}, play...)}}
	switch page {
	case picturePage:
		card.Picture = new(render.NewScene(example(g.Rules), l).Still(g.Painter))
	case morePage:
		card.Text = finePrint(l, g.Rules)
	default:
		card.Text = rulesOf(l, kind)
		play = append(play, learnButton(l, kind), turnTo(picturePage, l.T("button.example")), turnTo(morePage, l.T("button.more")))
		card.Rows = append(discord.Wrap(others), play, documentButtons(l))
	}
	return c.panel(ctx, c.show.card(card))
}

func rulesOf(l text.Language, kind game.Kind) string {
	return lines("## "+l.Game(kind), l.T(string(kind)+".help"))
}

// variantRules returns what a value of an option changes in the rules, or "".
func variantRules(l text.Language, kind game.Kind, value string) string {
	if words := l.T(string(kind) + ".variant-" + value); !strings.HasPrefix(words, text.Missing) {
		return words
	}
	return ""
}

// finePrint is what a newcomer can do without: variants, typed moves, the proof of the dice, and the commands.
func finePrint(l text.Language, rules game.Rules) string {
	spec := rules.Spec()
	words := "## " + l.Game(spec.Kind)
	for _, option := range spec.Options {
		for _, value := range option.Values {
			words = lines(words, variantRules(l, spec.Kind, value))
		}
	}
	words = lines(words, l.T(string(spec.Kind)+".typed"))
	if game.Offers[game.Seeded](rules) {
		words = lines(words, l.T("common.seed"))
	}
	return lines(words, l.T("common.commands"))
}

// rulesButton is for a board of a game. A puzzle's has no match.
func rulesButton(l text.Language, match game.ID, kind game.Kind) discord.Component {
	return discord.Button(control{verb: verbRules, subject: match, arg: string(kind)}.String(), "", l.T("button.how-to-play"))
}

// showRules tells them as this match has them, until the reader's next press.
func showRules(ctx context.Context, c *call) error {
	l, kind := c.language(ctx), game.Kind(c.control.arg)
	g, known := c.show.games[kind]
	if !known {
		return errUnknownControl
	}
	words := rulesOf(l, kind)
	if m, err := c.service.Matches.Get(ctx, c.who, c.control.subject); err == nil { // or else the usual rules will do
		for _, option := range g.Rules.Spec().Options {
			words = lines(words, variantRules(l, kind, m.Options[option.Name]))
		}
	}
	return c.remark(ctx, words)
}

// example is a position some way into a match, always the same one.
func example(rules game.Rules) *game.Match {
	spec, random := rules.Spec(), rand.New(rand.NewPCG(5, 3))
	m := &game.Match{Kind: spec.Kind, Status: game.Running, Players: game.Players{{Role: game.Person}, {Role: game.AI, Level: game.Easy}}}
	m.Options, _ = spec.Complete(nil) // the defaults are always good
	m.State = rules.Start(m.Setup())
	for m.State.Turn() < 14 && !m.Simultaneous() {
		next, seat := m.State.Clone(), m.State.Waiting().First()
		if legal := next.Legal(seat); next.Play(seat, legal[random.IntN(len(legal))]) != nil || next.Outcome() != nil {
			break
		}
		m.State = next
	}
	return m
}
