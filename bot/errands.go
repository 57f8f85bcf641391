package bot

import (
	"cmp"
	"context"
	"time"

	"kickabout/bot/discord"
	"kickabout/kit/chore"
	"kickabout/service/clubs"
)

// Waits, in units of Config.Pace.
const (
	errandLease = 60 // while an errand is one process's
	errandPause = 10 // after it has failed
)

// runErrands posts results and hands the champion's role on, until ctx ends.
func (b *Bot) runErrands(ctx context.Context) {
	running, cancel := withGrace(ctx)
	defer cancel()
	run := func(e clubs.Errand) time.Duration { return b.runErrand(running, e) }
	chore.Every(ctx, b.Pace, func() {
		for ctx.Err() == nil {
			found, err := b.Service.Honours.RunErrand(running, errandLease*b.Pace, run)
			if err != nil && ctx.Err() == nil {
				b.Log.Error("results and roles are waiting for the database", "error", err)
			}
			if err != nil || !found {
				return
			}
		}
	})
}

// runErrand returns when to try again, or 0.
func (b *Bot) runErrand(ctx context.Context, e clubs.Errand) time.Duration {
	run := b.postResult
	if e.AboutCrown() {
		run = b.crown
	}
	err := run(ctx, e)
	switch failure := discord.Failure(err); {
	case err == nil:
		return 0
	case failure.Refused():
		b.Log.Info("Discord refused a result or a role; /admin shows why", "server", e.Community, "error", err)
		return 0
	case failure.RetryAfter == 0 && ctx.Err() == nil:
		b.Log.Warn("a result or a role will be tried again", "server", e.Community, "error", err)
	}
	return cmp.Or(discord.Failure(err).RetryAfter, errandPause*b.Pace)
}
