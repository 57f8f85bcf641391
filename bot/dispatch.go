package bot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/text"
)

// handler answers an interaction. An error that it returns is explained to the user in private.
type handler func(context.Context, *call) error

var errUnknownControl = game.Refuse("unknown-control")

const (
	handlerTimeout = 20 * time.Second
	// overflow is how many times Capacity may be waiting to hear that the bot is busy.
	overflow = 8
)

// accept starts on an interaction without blocking. The channel closes once it has its first answer.
func (b *Bot) accept(i *discord.Interaction) <-chan struct{} {
	answered := make(chan struct{})
	again, _ := b.seen.ContainsOrAdd(i.ID, struct{}{})
	swamped := b.inFlight.Load() > int64(overflow*b.Capacity)
	if again || swamped || !b.accepting.TryRLock() {
		close(answered)
		return answered
	}
	busy := b.inFlight.Add(1) > int64(b.Capacity)
	slipped := !b.Unguarded && b.taps.slipped(i, b.Now()) // here, presses are still in their order
	go func() {
		defer b.accepting.RUnlock()
		defer b.inFlight.Add(-1)
		ctx, cancel := context.WithTimeout(context.Background(), handlerTimeout)
		defer cancel()
		c := &call{in: i, who: askerOf(i), service: b.Service, bot: b, show: b.show}
		c.reply = b.client.NewReply(ctx, i, func() {
			b.latency.WithLabelValues(string(i.Kind)).Observe(time.Since(i.Received).Seconds())
			close(answered)
		})
		defer c.reply.Close()
		if slipped {
			_ = c.reply.Defer(ctx) // nothing was to happen anyway
			return
		}
		if !busy {
			b.checkMembership(ctx, i)
		}
		defer b.attend(ctx, i)()
		if i.Kind != discord.Autocomplete {
			defer b.asides.remove(ctx, b.asides.swapRemark(c, discord.Handle{}))
		}
		if busy {
			b.failures.WithLabelValues("busy").Inc()
			c.knownLanguage = text.Match(i.Locale) // even the stored setting is too much to ask for now
			b.explain(ctx, c, game.ErrBusy)
		} else if err := b.dispatch(ctx, c); err != nil {
			b.explain(ctx, c, err)
		}
	}()
	return answered
}

func (b *Bot) dispatch(ctx context.Context, c *call) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	var handle handler
	switch c.in.Kind {
	case discord.Slash:
		if handle = b.commands[c.in.Command].run; c.in.EntryPoint {
			handle = launch
		}
	case discord.Autocomplete:
		handle = b.commands[c.in.Command].suggest
	case discord.Click:
		if parsed, ok := parseControl(c.in.CustomID + strings.Join(c.in.Values, "")); ok {
			c.control, handle = parsed, b.buttons[parsed.verb]
		}
	}
	if handle == nil {
		return errUnknownControl
	}
	if c.onRunningBoard() && slices.Contains(besideTheBoard, c.control.verb) {
		return mendFirst(ctx, c, handle)
	}
	return handle(ctx, c)
}

// afresh gives a handler its whole time again.
func afresh(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), handlerTimeout)
}

// explain tells the user why nothing happened, if Discord can still be reached.
func (b *Bot) explain(ctx context.Context, c *call, err error) {
	ctx, cancel := afresh(ctx) // the handler may have used its time up
	defer cancel()
	l := c.language(ctx)
	content := l.T("common.failed")
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		content = l.Refusal(refusal, discord.Escape)
	} else if _, undelivered := errors.AsType[*discord.Error](err); undelivered {
		b.failures.WithLabelValues("discord").Inc()
		b.Log.Warn("an answer was not delivered", "kind", c.in.Kind, "error", err)
		if !c.reply.Owed() {
			return
		}
	} else {
		b.failures.WithLabelValues("internal").Inc()
		b.Log.Error("an interaction failed", "command", c.in.Command, "control", c.control.verb, "error", err)
	}
	if c.in.Kind == discord.Autocomplete {
		err = c.reply.Suggest(ctx, nil)
	} else {
		err = c.remark(ctx, content)
	}
	if err != nil {
		b.Log.Warn("a refusal was not delivered", "error", err)
	}
}
