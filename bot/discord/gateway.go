package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/errgroup"
)

// Sharding is the gateway's URL, the recommended number of shards, and the login limits.
type Sharding struct {
	URL    string `json:"url"`
	Shards int    `json:"shards"`
	Limit  struct {
		Total       int `json:"total"`
		Remaining   int `json:"remaining"`
		ResetAfter  int `json:"reset_after"`
		Concurrency int `json:"max_concurrency"`
	} `json:"session_start_limit"`
}

func (s Sharding) concurrency() int { return max(s.Limit.Concurrency, 1) }

// Sharding asks how many shards to use and how fast they may start.
func (c *Client) Sharding(ctx context.Context) (Sharding, error) {
	return decode[Sharding](c.sendWithRetries(ctx, botRoute(http.MethodGet, "gateway/bot", "read the gateway's advice"), body{}))
}

// Gateway receives interactions over one connection for each of its shards.
type Gateway struct {
	client *Client
	logins *logins
	handle func(*Interaction)
	count  int
	shards []int

	// running is nil until Run knows its shards.
	running atomic.Pointer[[]*shard]
}

// NewGateway returns a gateway for some of count shards. Without them Discord's advice is taken. Handle must not block.
func (c *Client) NewGateway(count int, shards []int, handle func(*Interaction)) *Gateway {
	left := promauto.With(c.Metrics).NewGauge(prometheus.GaugeOpts{
		Name: "kickabout_discord_logins_left", Help: "Gateway logins left today, as of the last one. At 0 Discord resets the token.",
	})
	return &Gateway{client: c, logins: &logins{client: c, left: left}, handle: handle, count: count, shards: shards}
}

// ShardOf returns which of count shards hears of a server. DMs, whose server is "", reach the first.
func ShardOf(server string, count int) int {
	id, _ := strconv.ParseUint(server, 10, 64)
	return int(id >> 22 % uint64(count))
}

// Healthy reports that every shard has a session whose heartbeats are answered.
func (g *Gateway) Healthy() bool {
	return g.Reachable() && len(g.answering()) == len(*g.running.Load())
}

// Reachable reports that at least one shard is healthy.
func (g *Gateway) Reachable() bool { return len(g.answering()) > 0 }

func (g *Gateway) answering() (ids []int) {
	for _, s := range *cmp.Or(g.running.Load(), &[]*shard{}) {
		if s.live.Load() && !s.ailing.Load() {
			ids = append(ids, s.id)
		}
	}
	return ids
}

// Run keeps the shards connected until ctx ends or Discord refuses the bot for good.
func (g *Gateway) Run(ctx context.Context) error {
	advice, err := g.awaitAdvice(ctx)
	if err != nil || ctx.Err() != nil {
		return err
	}
	if g.count == 0 {
		g.count = max(advice.Shards, 1)
	}
	ids := slices.Sorted(slices.Values(g.shards))
	if len(ids) == 0 {
		for id := range g.count {
			ids = append(ids, id)
		}
	}
	running := make([]*shard, len(ids))
	for i, id := range ids {
		running[i] = &shard{Gateway: g, id: id}
	}
	g.running.Store(&running)
	group, ctx := errgroup.WithContext(ctx)
	if len(ids) < g.count {
		group.Go(func() error { return g.announce(ctx) })
	}
	// Shards start in rounds of as many as Discord lets log in at once, each round after the one before.
	var round sync.WaitGroup
	for i, s := range running {
		if i > 0 && s.id/advice.concurrency() != ids[i-1]/advice.concurrency() {
			round.Wait()
		}
		round.Add(1)
		s.hadTurn = sync.OnceFunc(round.Done)
		group.Go(func() error { return s.run(ctx) })
	}
	return group.Wait()
}

func (g *Gateway) awaitAdvice(ctx context.Context) (Sharding, error) {
	for failures := 1; ctx.Err() == nil; failures++ {
		advice, err := g.logins.advice(ctx)
		if err == nil || errors.Is(err, ErrToken) {
			return advice, err
		}
		g.pause(ctx, failures, err)
	}
	return Sharding{}, nil
}
