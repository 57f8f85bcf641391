package bot

import (
	"cmp"
	"context"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
)

var errNotInThisChannel = game.Refuse("not-in-this-channel")

// overridesLife is for how many paces a server's overrides are taken as read.
const overridesLife = 60

type knownOverrides struct {
	discord.ChannelOverrides
	until time.Time
}

// checkChannel holds a click that would post a board to the limits that Discord puts only on commands.
func (b *Bot) checkChannel(ctx context.Context, c *call) error {
	if !c.clicked() || c.in.Server == "" || c.in.TokenOnly {
		return nil
	}
	club, err := c.service.Honours.Settings(ctx, c.who.Place.Community)
	if err != nil || !club.LimitButtons {
		return err
	}
	known, _ := b.overrides.Get(c.in.Server)
	if time.Now().After(known.until) {
		if fresh, err := b.client.ChannelOverrides(ctx, c.in.Application, c.in.Server); err == nil {
			known = knownOverrides{fresh, time.Now().Add(overridesLife * b.Pace)}
			b.overrides.Add(c.in.Server, known)
		} else {
			b.Log.Warn("a server's channel limits could not be read; the last known ones hold", "error", err)
		}
	}
	if !known.Allow(cmp.Or(c.in.Parent, c.in.Channel)) {
		return errNotInThisChannel
	}
	return nil
}
