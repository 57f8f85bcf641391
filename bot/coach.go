package bot

import "context"

// thinking returns what shows the user that a search has begun. The answer itself reports a failure.
func thinking(ctx context.Context, c *call) func() { return func() { _ = c.reply.Thinking(ctx) } }

func hint(ctx context.Context, c *call) error {
	m, advice, err := c.table.Coach.Hint(ctx, c.who, c.control.subject, c.control.version, thinking(ctx, c))
	if err != nil {
		return err
	}
	scene := ownScene(m, m.Match, c.language(ctx))
	return c.reply.Private(ctx, c.show.card(c.show.adviser(m.Kind).HintCard(scene, advice)))
}

func review(ctx context.Context, c *call) error {
	m, verdict, err := c.table.Coach.Review(ctx, c.who, c.control.subject, thinking(ctx, c))
	if err != nil {
		return err
	}
	scene := ownScene(m, m.Match, c.language(ctx))
	return c.reply.Private(ctx, c.show.card(c.show.adviser(m.Kind).ReviewCard(scene, verdict)))
}

// puzzle is /puzzle and its pad.
func puzzle(ctx context.Context, c *call) error {
	p, err := c.table.Coach.Puzzle(ctx, c.who, c.control.arg)
	if err != nil {
		return err
	}
	return c.panel(ctx, c.show.card(c.show.adviser(p.Match.Kind).PuzzleCard(c.language(ctx), p, verbPuzzle.with)))
}
