package bot

import (
	"cmp"
	"context"
	"net/http"
	"sync"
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

// postWorkers is how many errands a process runs at once while posts are due. That fits the burst of the global limit.
const postWorkers = 4

// runErrands posts results and reports, keeps panels and daily puzzles current and hands the champion's role on, until ctx ends.
func (b *Bot) runErrands(ctx context.Context) {
	running, cancel := withGrace(ctx)
	defer cancel()
	// Each kind of post gets a quarter of the global limit, so that boards and results do not wait behind thousands of them.
	share := max(int(float64(b.RateLimit)*b.Pace.Seconds()/4), 1)
	chore.Every(ctx, b.Pace, func() {
		woken, err := b.Service.Posts.Wake(ctx, share, postRest*b.Pace)
		if err != nil && ctx.Err() == nil {
			b.Log.Error("panels and daily puzzles are waiting for the database", "error", err)
		}
		var workers sync.WaitGroup
		for range min(1+woken, postWorkers) {
			workers.Go(func() { b.runDueErrands(ctx, running) })
		}
		workers.Wait()
	})
}

// runDueErrands begins none once ctx has ended, and finishes the one under way within running.
func (b *Bot) runDueErrands(ctx, running context.Context) {
	run := func(e clubs.Errand) clubs.Retry { return b.runErrand(running, e) }
	for ctx.Err() == nil {
		found, err := b.Service.Honours.RunErrand(running, errandLease*b.Pace, run)
		if err != nil && ctx.Err() == nil {
			b.Log.Error("errands are waiting for the database", "error", err)
		}
		if err != nil || !found {
			return
		}
	}
}

func (b *Bot) runErrand(ctx context.Context, e clubs.Errand) clubs.Retry {
	run := b.announceReport
	switch {
	case e.AboutCrown():
		run = b.crown
	case e.Post() != "":
		run = b.keepPost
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
		return clubs.Retry{After: holdAfter(e.Refusals, longestHold) * b.Pace, Refused: true}
	case failure.Refused():
		b.Log.Info("Discord refused a post or a role", "server", e.Community, "error", err)
		return clubs.Retry{}
	case failure.RetryAfter == 0 && ctx.Err() == nil:
		b.Log.Warn("a post or a role will be tried again", "server", e.Community, "error", err)
	}
	return clubs.Retry{After: cmp.Or(discord.Failure(err).RetryAfter, errandPause*b.Pace)}
}

// holdAfter returns how many paces to wait after a refusal, given the number of earlier ones.
func holdAfter(refusals int, longest time.Duration) time.Duration {
	hold := time.Duration(firstHold)
	for ; refusals > 0 && hold < longest; refusals-- {
		hold *= 2
	}
	return min(hold, longest)
}
