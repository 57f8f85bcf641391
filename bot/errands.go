package bot

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"kickabout/bot/discord"
	"kickabout/kit/chore"
	"kickabout/service/clubs"
)

// Waits, in units of Config.Pace.
const (
	errandLease = 60 // while an errand is one process's
	errandPause = 10 // after it has failed
	// A results channel that refuses is left alone for twice as long each time. The longest hold is the
	// span over which Discord counts refusals, so that a server that stays shut adds one to that count.
	firstHold, longestHold = 30, 600
)

// runErrands posts results and reports and hands the champion's role on, until ctx ends.
func (b *Bot) runErrands(ctx context.Context) {
	running, cancel := withGrace(ctx)
	defer cancel()
	run := func(e clubs.Errand) clubs.Retry { return b.runErrand(running, e) }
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

func (b *Bot) runErrand(ctx context.Context, e clubs.Errand) clubs.Retry {
	run := b.announceReport
	switch {
	case e.AboutCrown():
		run = b.crown
	case e.Heralds():
		run = b.herald
	case e.IsResult():
		run = b.postResult
	}
	err := run(ctx, e)
	switch failure := discord.Failure(err); {
	case err == nil:
		return clubs.Retry{}
	case e.IsResult() && failure.Status == http.StatusForbidden:
		return clubs.Retry{After: holdAfter(e.Refusals) * b.Pace, Refused: true}
	case failure.Refused():
		b.Log.Info("Discord refused a post or a role", "server", e.Community, "error", err)
		return clubs.Retry{}
	case failure.RetryAfter == 0 && ctx.Err() == nil:
		b.Log.Warn("a result or a role will be tried again", "server", e.Community, "error", err)
	}
	return clubs.Retry{After: cmp.Or(discord.Failure(err).RetryAfter, errandPause*b.Pace)}
}

// holdAfter returns how many paces results wait after a refusal, given the number of earlier ones.
func holdAfter(refusals int) time.Duration {
	hold := time.Duration(firstHold)
	for ; refusals > 0 && hold < longestHold; refusals-- {
		hold *= 2
	}
	return min(hold, longestHold)
}
