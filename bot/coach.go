package bot

import (
	"context"

	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

func (c *call) hint(ctx context.Context) error {
	m, err := c.Service.Assist(ctx, c.control.subject, c.actor(), c.control.version)
	if err != nil {
		return err
	}
	return c.advise(ctx, m, pad.Coach.Hint)
}

func (c *call) review(ctx context.Context) error {
	m, err := c.endedMatch(ctx, c.control.subject)
	if err != nil {
		return err
	}
	return c.advise(ctx, m, pad.Coach.Review)
}

func (c *call) advise(ctx context.Context, m *game.Match, ask func(pad.Coach, *render.Scene, game.Budget) pad.Card) error {
	coach, ok := c.gameOf(m).Pad.(pad.Coach)
	if !ok {
		return errUnknownControl
	}
	if err := c.reply.Thinking(ctx); err != nil {
		return err
	}
	var card pad.Card
	scene := ownScene(m, c.actor(), c.reader(ctx))
	if err := c.Service.Advise(ctx, func(budget game.Budget) { card = ask(coach, scene, budget) }); err != nil {
		return err
	}
	return c.reply.Private(ctx, c.card(card))
}

// puzzle is /puzzle and its pad.
func (c *call) puzzle(ctx context.Context) error {
	for _, g := range c.Games {
		if puzzler, ok := g.Pad.(pad.Puzzler); ok {
			return c.practise(ctx, puzzler, "puzzle "+string(g.Rules.Spec().Kind))
		}
	}
	return errUnknownControl
}

func (c *call) practise(ctx context.Context, puzzler pad.Puzzler, topic string) error {
	p, err := c.player(ctx, c.in.User)
	if err != nil {
		return err
	}
	before, err := c.Store.Note(ctx, c.user(), topic)
	if err != nil {
		return err
	}
	view := &pad.View{Scene: render.NewScene(&game.Match{Players: game.Players{p}}, c.reader(ctx)), ID: verbPuzzle.with}
	card, after, err := puzzler.Puzzle(view, before, c.control.arg, c.Service.Now())
	if err != nil {
		return err
	}
	// The judging is done outside the transaction, which then lets one of two quick clicks through.
	err = c.Store.Update(ctx, func(tx game.Tx) error {
		switch stored, err := tx.Note(ctx, c.user(), topic); {
		case err != nil:
			return err
		case stored != before:
			return game.ErrStale
		}
		return tx.SaveNote(ctx, c.user(), topic, after)
	})
	if err != nil {
		return err
	}
	return c.panel(ctx, c.card(card))
}
