package bot

import (
	"cmp"
	"context"
	"math/rand/v2"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

// help is /help and its buttons.
func help(ctx context.Context, c *call) error {
	kind := cmp.Or(game.Kind(c.control.arg), game.Kind(c.in.Options["game"]), c.show.kinds[0])
	g, known := c.show.games[kind]
	if !known {
		return errUnknownControl
	}
	l := c.language(ctx)
	var others []discord.Component
	for _, other := range c.show.kinds {
		others = append(others, discord.Button(verbHelp.with(string(other)), "", l.Game(other)).If(other != kind))
	}
	picture := render.NewScene(example(g.Rules), l).Still(g.Painter)
	words := lines("## "+l.Game(kind), l.T(string(kind)+".help"))
	if game.Offers[game.Seeded](g.Rules) {
		words = lines(words, l.T("common.seed"))
	}
	play := discord.Row{discord.Button(verbTry.with(string(kind)), "▶️", l.T("page.ai")).In(discord.Green)}
	play = append(play, learnButton(l, kind))
	return c.panel(ctx, c.show.card(pad.Card{
		Text: lines(words, l.T("common.commands")), Picture: &picture, Rows: append(discord.Wrap(others), play),
	}))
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
