package discord

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"sync"
	"time"

	"kickabout/kit/chore"
)

// Ledger stores rate-limit waits, and counts of invalid requests and logins, for all processes and across restarts.
type Ledger interface {
	// Tally adds to a count and returns its sum over the window that ends now.
	Tally(ctx context.Context, name string, more int, now time.Time, window time.Duration) (int, error)
	// Postpone makes named waits last at least until their times.
	Postpone(ctx context.Context, waits map[string]time.Time, now time.Time) error
	// Waits returns those that are not over.
	Waits(ctx context.Context, now time.Time) (map[string]time.Time, error)
	// ClaimWait begins a wait, unless it is under way already: then it returns what is left of it.
	ClaimWait(ctx context.Context, name string, now time.Time, length time.Duration) (time.Duration, error)
}

// Discord bans an address at 10,000 invalid requests in ten minutes.
const (
	invalidWindow  = 600 // in units of Settings.Pace
	invalidTally   = "invalid requests"
	stopBackground = 5000 // from here on, only clicks and commands are answered
	stopEverything = 8000
)

// The names of the waits that cover more than one route.
const (
	globalWait = "all channels"
	edgeWait   = "the whole address"
)

// budget knows what Discord has told the bot to wait for, and how near a ban is.
type budget struct {
	ledger Ledger // nil keeps it all in memory
	log    *slog.Logger
	pace   time.Duration
	news   chan struct{}

	mu           sync.Mutex
	waits        map[string]time.Time
	unsavedWaits map[string]time.Time
	invalid      int // as of the last reading of the ledger
	unsaved      int
	warned       bool
}

func newBudget(ledger Ledger, log *slog.Logger, pace time.Duration) *budget {
	return &budget{
		ledger: ledger, log: log, pace: pace, news: make(chan struct{}, 1),
		waits: map[string]time.Time{}, unsavedWaits: map[string]time.Time{},
	}
}

func waitName(r route) string { return r.name + " " + r.resource }

// check returns why a request may not leave now, or nil.
func (b *budget) check(r route, now time.Time) *Error {
	b.mu.Lock()
	defer b.mu.Unlock()
	invalid := b.invalid + b.unsaved
	if invalid >= stopEverything || invalid >= stopBackground && r.lane != firstAnswer {
		return heldBack(10*b.pace, "to keep the address from being banned")
	}
	if r.lane == firstAnswer {
		return nil
	}
	until := later(b.waits[waitName(r)], b.waits[edgeWait])
	if r.lane == asBot {
		until = later(until, b.waits[globalWait])
	}
	if until.After(now) {
		return heldBack(until.Sub(now), "for as long as Discord has asked")
	}
	return nil
}

// note records an error response: it counts it if invalid, and starts the wait that it asks for.
func (b *budget) note(r route, failure *Error, now time.Time) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if failure.invalid() {
		b.unsaved++
	}
	until := now.Add(failure.RetryAfter)
	switch {
	case failure.RetryAfter == 0:
	case failure.scope == wholeAddress:
		b.log.Warn("Discord's network refuses this address; only clicks are answered meanwhile", "for", failure.RetryAfter)
		b.wait(edgeWait, until)
	case failure.scope == allChannels:
		b.log.Warn("Discord's global limit was reached; if that repeats, lower DISCORD_RATE_LIMIT", "pause", failure.RetryAfter)
		b.wait(globalWait, until)
	case r.lane == asBot:
		b.wait(waitName(r), until)
	case r.lane == byToken: // kept out of the ledger, because the wait's name holds the token
		b.waits[waitName(r)] = until
	}
	select {
	case b.news <- struct{}{}:
	default:
	}
}

func (b *budget) wait(name string, until time.Time) {
	b.waits[name] = later(b.waits[name], until)
	b.unsavedWaits[name] = b.waits[name]
}

func (b *budget) invalidRequests() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.invalid + b.unsaved
}

// share writes what is new to the ledger, and reads what other processes have written.
func (b *budget) share(ctx context.Context) error {
	b.mu.Lock()
	more, waits := b.unsaved, maps.Clone(b.unsavedWaits)
	b.mu.Unlock()
	now := time.Now()
	if err := b.ledger.Postpone(ctx, waits, now); err != nil {
		return err
	}
	invalid, tallyErr := b.ledger.Tally(ctx, invalidTally, more, now, invalidWindow*b.pace)
	stored, waitsErr := b.ledger.Waits(ctx, now)

	b.mu.Lock()
	defer b.mu.Unlock()
	maps.DeleteFunc(b.unsavedWaits, func(name string, until time.Time) bool { return until.Equal(waits[name]) })
	maps.DeleteFunc(b.waits, func(_ string, until time.Time) bool { return until.Before(now) })
	for name, until := range stored {
		b.waits[name] = later(b.waits[name], until)
	}
	if tallyErr == nil {
		b.invalid, b.unsaved = invalid, b.unsaved-more
		b.warnOfBan()
	}
	return errors.Join(tallyErr, waitsErr)
}

func (b *budget) warnOfBan() {
	near := b.invalid >= stopBackground
	if near && !b.warned {
		b.log.Error("Discord has refused many requests, and bans the address at 10,000 in ten minutes; "+
			"redraws and reminders wait until the count falls. See kickabout_discord_requests_total for the cause: "+
			"for 429 divide DISCORD_RATE_LIMIT among all processes, for 403 give the bot its permissions back",
			"refused", b.invalid)
	}
	b.warned = near
}

// run syncs with the ledger after each error response, and otherwise once per Pace, until ctx ends.
func (b *budget) run(ctx context.Context) {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case <-b.news:
		case <-time.After(b.pace):
		}
		b.flush(ctx)
		chore.Sleep(ctx, b.pace/10)
	}
}

// flush syncs with the ledger even if ctx has ended.
func (b *budget) flush(ctx context.Context) {
	sharing, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
	defer cancel()
	if err := b.share(sharing); err != nil {
		b.log.Debug("Discord's limits are counted in memory until the database answers", "error", err)
	}
}
