package bot

import (
	"context"

	"kickabout/service/access"
	"kickabout/service/coach"
)

// thinking returns what shows the user that a search has begun. The answer itself reports a failure.
func thinking(ctx context.Context, c *call) func() { return func() { _ = c.reply.Thinking(ctx) } }

// patiently returns the context for a search, which may wait long for a core. A stop ends the wait.
func (c *call) patiently() (context.Context, context.CancelFunc) {
	return context.WithTimeout(c.bot.running, coach.Patience)
}

// hint is drawn on the board itself, where it stays while it is followed.
func hint(ctx context.Context, c *call) error {
	searching, stop := c.patiently()
	defer stop()
	_, _, err := c.service.Coach.Hint(searching, c.who, c.control.subject, c.control.version, func() { _ = c.reply.Defer(ctx) })
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	return refresh(ctx, c)
}

func playOn(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) {
		return c.service.Lobby.PlayOn(ctx, c.who, c.control.subject, count(c.control.arg), string(c.language(ctx)))
	})
}

func nextLevel(ctx context.Context, c *call) error {
	return c.postMatch(ctx, func() (*access.View, error) {
		return c.service.Lobby.AtNextLevel(ctx, c.who, c.control.subject, string(c.language(ctx)))
	})
}
