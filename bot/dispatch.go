package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/internal/text"
)

// handler answers an interaction. An error that it returns is explained to the user in private.
type handler func(*call, context.Context) error

var errUnknownControl = game.Refuse("unknown-control")

const (
	handlerTimeout = 20 * time.Second
	// overflow is how many times Capacity may be waiting to hear that the bot is busy.
	overflow = 8
)

// accept starts on an interaction without blocking. The channel closes once it has its first answer.
func (b *Bot) accept(i *discord.Interaction) <-chan struct{} {
	answered := make(chan struct{})
	if again, _ := b.seen.ContainsOrAdd(i.ID, struct{}{}); again || b.inFlight.Load() > int64(overflow*b.Capacity) || !b.accepting.TryRLock() {
		close(answered)
		return answered
	}
	busy := b.inFlight.Add(1) > int64(b.Capacity)
	go func() {
		defer b.accepting.RUnlock()
		defer b.inFlight.Add(-1)
		ctx, cancel := context.WithTimeout(context.Background(), handlerTimeout)
		defer cancel()
		c := &call{Bot: b, in: i}
		c.reply = b.client.NewReply(ctx, i, func() {
			b.latency.WithLabelValues(string(i.Kind)).Observe(time.Since(i.Received).Seconds())
			close(answered)
		})
		defer c.reply.Close()
		defer b.boards.attend(i)()
		if busy {
			b.failures.WithLabelValues("busy").Inc()
			c.language = text.Match(i.Locale) // even the stored setting is too much to ask for now
			c.explain(ctx, game.ErrBusy)
		} else if err := c.dispatch(ctx); err != nil {
			c.explain(ctx, err)
		}
	}()
	return answered
}

func (c *call) dispatch(ctx context.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var handle handler
	switch c.in.Kind {
	case discord.Slash:
		handle = c.commands[c.in.Command].run
	case discord.Autocomplete:
		handle = c.commands[c.in.Command].suggest
	case discord.Click:
		if parsed, ok := parseControl(c.in.CustomID + strings.Join(c.in.Values, "")); ok {
			c.control, handle = parsed, c.buttons[parsed.verb]
		}
	}
	if handle == nil {
		return errUnknownControl
	}
	return handle(c, ctx)
}

// explain tells the user why nothing happened, if Discord can still be reached.
func (c *call) explain(ctx context.Context, err error) {
	l := c.reader(ctx)
	content := l.T("common.failed")
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		content = l.Refusal(refusal, discord.Escape)
	} else if _, undelivered := errors.AsType[*discord.Error](err); undelivered {
		c.failures.WithLabelValues("discord").Inc()
		c.Log.Warn("an answer was not delivered", "kind", c.in.Kind, "error", err)
		return
	} else {
		c.failures.WithLabelValues("internal").Inc()
		c.Log.Error("an interaction failed", "command", c.in.Command, "control", c.control.verb, "error", err)
	}
	if c.in.Kind == discord.Autocomplete {
		err = c.reply.Suggest(ctx, nil)
	} else {
		err = c.say(ctx, content)
	}
	if err != nil {
		c.Log.Warn("a refusal was not delivered", "error", err)
	}
}
