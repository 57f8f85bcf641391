package discord

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"kickabout/kit/chore"
)

const (
	// loginGap is the least time between two logins in one bucket, in units of Settings.Pace. Discord requires 5 s.
	loginGap = 6
	// loginDay is the window of Discord's login limit, in the same unit. A bot that reaches the limit has its token reset.
	loginDay    = 24 * 60 * 60
	loginTally  = "logins"
	usualLogins = 1000
)

// logins is the queue that every new session goes through. The ledger makes it one queue for all processes.
type logins struct {
	client *Client
	left   prometheus.Gauge

	mu     sync.Mutex
	latest Sharding
	asked  time.Time
}

// advice returns Client.Sharding, cached briefly because the shards of a round all ask at once.
func (l *logins) advice(ctx context.Context) (Sharding, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.asked) > loginGap*l.client.Pace {
		fresh, err := l.client.Sharding(ctx)
		if err != nil && (l.asked.IsZero() || errors.Is(err, ErrToken)) {
			return fresh, err
		}
		if err == nil { // otherwise use the cached one, so that a REST outage does not block the gateway too
			l.latest, l.asked = fresh, time.Now()
		}
	}
	return l.latest, nil
}

// NoLedger is for a command that logs in once, while no bot runs. It goes by Discord's own count of the logins.
type NoLedger struct{}

// Tally knows of nothing earlier.
func (NoLedger) Tally(_ context.Context, _ string, more int, _ time.Time, _ time.Duration) (int, error) {
	return more, nil
}

// Postpone keeps nothing.
func (NoLedger) Postpone(context.Context, map[string]time.Time, time.Time) error { return nil }

// Waits returns none.
func (NoLedger) Waits(context.Context, time.Time) (map[string]time.Time, error) { return nil, nil }

// ClaimWait always succeeds.
func (NoLedger) ClaimWait(context.Context, string, time.Time, time.Duration) (time.Duration, error) {
	return 0, nil
}

// turn is a shard's right to log in.
type turn struct {
	url    string
	bucket string
}

// await waits until a shard may log in. Repeated says that its last session dropped early.
func (l *logins) await(ctx context.Context, shard int, repeated bool) (turn, error) {
	for ctx.Err() == nil {
		advice, err := l.advice(ctx)
		if err != nil {
			return turn{}, err
		}
		wait, err := l.ration(ctx, advice, repeated)
		t := turn{advice.URL, "login " + strconv.Itoa(shard%advice.concurrency())}
		if wait == 0 && err == nil {
			wait, err = l.client.Ledger.ClaimWait(ctx, t.bucket, time.Now(), loginGap*l.client.Pace)
		}
		if wait == 0 || err != nil {
			return t, err
		}
		chore.Sleep(ctx, wait)
		repeated = false
	}
	return turn{}, ctx.Err()
}

// ration returns how long to wait so that the day's logins last. Discord's count is
// checked against the bot's own, and a tenth is never used.
func (l *logins) ration(ctx context.Context, advice Sharding, repeated bool) (time.Duration, error) {
	day, total := loginDay*l.client.Pace, cmp.Or(advice.Limit.Total, usualLogins)
	used, err := l.client.Ledger.Tally(ctx, loginTally, 0, time.Now(), day)
	if err != nil {
		return 0, err
	}
	left := min(advice.Limit.Remaining, total-used)
	l.left.Set(float64(left))
	switch {
	case left <= total/10:
		resets := cmp.Or(time.Duration(advice.Limit.ResetAfter)*time.Millisecond, day)
		wait := min(resets, day/288)
		l.client.Log.Error("today's gateway logins are nearly used up, and Discord would reset the token; the bot stays "+
			"offline until there are more. Look for a restart loop, or for another program with this token",
			"left", left, "next_look", wait)
		return wait, nil
	case repeated && left <= total/2:
		return day / time.Duration(left), nil
	}
	return 0, nil
}

// count records a login before it is sent, so that a crash cannot hide it.
func (l *logins) count(ctx context.Context) error {
	l.left.Dec()
	_, err := l.client.Ledger.Tally(ctx, loginTally, 1, time.Now(), loginDay*l.client.Pace)
	return err
}

// finish restarts the gap when Discord has answered, since the login may have been delayed on its way.
func (l *logins) finish(ctx context.Context, t turn) error {
	now := time.Now()
	return l.client.Ledger.Postpone(ctx, map[string]time.Time{t.bucket: now.Add(loginGap * l.client.Pace)}, now)
}
