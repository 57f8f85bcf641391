package discord

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Sharding is Discord's advice on connecting.
type Sharding struct {
	Shards int `json:"shards"`
	Limit  struct {
		Remaining   int `json:"remaining"`
		ResetAfter  int `json:"reset_after"`
		Concurrency int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

// Sharding asks how many shards to use and how fast they may start.
func (c *Client) Sharding(ctx context.Context) (Sharding, error) {
	return decode[Sharding](c.insist(ctx, http.MethodGet, "gateway/bot", body{}))
}

// Gateway receives interactions over one connection for each of its shards.
type Gateway struct {
	Client *Client
	Log    *slog.Logger
	// Handle must not block.
	Handle func(*Interaction)
	// Count is how many shards there are in all, and Shards lists this process's. Without them Discord's advice is taken.
	Count  int
	Shards []int
	// TakeTurn books a moment for an identify, among all processes.
	TakeTurn func(ctx context.Context, bucket string, now time.Time, gap time.Duration) (time.Time, error)
	// Silence is how long heartbeats may go unanswered.
	Silence time.Duration
	// IdentifyGap is the least time between two logins in one bucket.
	IdentifyGap time.Duration

	wanted, live atomic.Int64
}

// Healthy reports that every shard has a session whose heartbeats are answered.
func (g *Gateway) Healthy() bool { return g.Reachable() && g.live.Load() == g.wanted.Load() }

// Reachable reports that some shard has.
func (g *Gateway) Reachable() bool { return g.live.Load() > 0 }

// Run keeps the shards connected until ctx ends or Discord refuses the bot for good.
func (g *Gateway) Run(ctx context.Context) error {
	if g.Count == 0 {
		advice, err := g.Client.Sharding(ctx)
		if err != nil {
			return err
		}
		g.Count = max(advice.Shards, 1)
	}
	if g.Shards == nil {
		for id := range g.Count {
			g.Shards = append(g.Shards, id)
		}
	}
	g.wanted.Store(int64(len(g.Shards)))
	group, ctx := errgroup.WithContext(ctx)
	for _, id := range g.Shards {
		group.Go(func() error { return (&shard{Gateway: g, id: id}).run(ctx) })
	}
	return group.Wait()
}

const (
	// spareIdentifies are left unused, because Discord resets the token of a bot that runs out.
	spareIdentifies = 5
)

// awaitIdentify waits until a shard may start a new session.
func (g *Gateway) awaitIdentify(ctx context.Context, shard int) error {
	advice, err := g.Client.Sharding(ctx)
	if err != nil {
		return err
	}
	if advice.Limit.Remaining <= spareIdentifies {
		wait := time.Duration(advice.Limit.ResetAfter) * time.Millisecond
		g.Log.Error("today's gateway logins are used up; waiting", "for", wait)
		sleep(ctx, wait)
	}
	turn, err := g.TakeTurn(ctx, fmt.Sprint("identify ", shard%max(advice.Limit.Concurrency, 1)), time.Now(), g.IdentifyGap)
	if err != nil {
		return err
	}
	sleep(ctx, time.Until(turn))
	return ctx.Err()
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
