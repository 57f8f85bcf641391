// Package bot is the Discord front end: commands, buttons and the messages that show matches.
package bot

import (
	"context"
	"crypto/ed25519"
	"encoding/hex"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/store"
)

// Config sets up a Bot.
type Config struct {
	Token string
	API   *url.URL
	// RateLimit is Discord's global limit, in requests a second, or this process's share of it.
	RateLimit int
	// ShardCount and Shards pick gateway shards; without them Discord's advice is taken.
	ShardCount int
	Shards     []int
	// OverHTTP takes interactions from Endpoint instead of the gateway.
	OverHTTP bool
	// Capacity is how many interactions are worked on at once. Further ones are told that the bot is busy.
	Capacity int
	// Pace is the unit of the waits for merging, sweeping and heartbeats: a second, but for tests.
	Pace time.Duration

	Service *game.Service
	Store   *store.Store
	Games   []pad.Game
	Encode  render.Encoder
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Bot serves one Discord application.
type Bot struct {
	Config
	client   *discord.Client
	gateway  *discord.Gateway
	app      discord.Application
	boards   *boards
	commands map[string]command
	buttons  map[verb]handler

	seen     *lru.Cache[string, struct{}]
	inFlight atomic.Int64
	// accepting is held for reading by each handler, so that stopping can wait for them.
	accepting sync.RWMutex

	latency  *prometheus.HistogramVec
	failures *prometheus.CounterVec
}

// New returns a bot that has not yet spoken to Discord.
func New(c Config) *Bot {
	b := &Bot{Config: c, client: discord.NewClient(c.Token, c.API, c.RateLimit), buttons: buttons()}
	b.seen, _ = lru.New[string, struct{}](8192) // only a size below 1 fails
	b.commands, b.boards = b.commandTable(), newBoards(b)
	b.gateway = &discord.Gateway{
		Client: b.client, Log: c.Log, Count: c.ShardCount, Shards: c.Shards, TakeTurn: c.Store.TakeTurn,
		Silence: 60 * c.Pace, IdentifyGap: 6 * c.Pace,
		Handle: func(i *discord.Interaction) { b.accept(i) },
	}
	b.latency = promauto.With(c.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "kickabout_answer_seconds", Help: "Time from an interaction's arrival to its first answer.",
		Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
	}, []string{"kind"})
	b.failures = promauto.With(c.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "kickabout_failures_total", Help: "Interactions and redraws that went wrong, by cause.",
	}, []string{"cause"})
	c.Service.OnChange(b.boards.changed)
	if !c.OverHTTP {
		c.Service.PauseUnless(b.gateway.Reachable)
	}
	return b
}

// Start checks the token and registers the commands.
func (b *Bot) Start(ctx context.Context) (err error) {
	if b.app, err = b.client.Application(ctx); err != nil {
		return err
	}
	if err := b.client.Register(ctx, b.app.ID, b.definitions()); err != nil {
		return fmt.Errorf("registering the commands: %w", err)
	}
	b.Log.Info("invite the bot to a server", "link", inviteLink(b.app.ID))
	if err := checkTransport(b.app, b.OverHTTP); err != nil {
		b.Log.Warn("interactions will not arrive", "because", err)
	}
	return nil
}

// Run serves until ctx ends or Discord refuses the bot for good, and then finishes what is under way.
func (b *Bot) Run(ctx context.Context) (err error) {
	drawing, stopDrawing := context.WithCancel(ctx)
	var reconciler sync.WaitGroup
	reconciler.Go(func() { b.boards.run(drawing) })
	if b.OverHTTP {
		<-ctx.Done()
	} else {
		err = b.gateway.Run(ctx)
	}
	b.accepting.Lock() // for good
	stopDrawing()
	reconciler.Wait()
	b.client.Close()
	return err
}

// Healthy reports that interactions can arrive.
func (b *Bot) Healthy() bool { return b.OverHTTP || b.gateway.Healthy() }

// Endpoint returns the handler for signed interactions. Call it after Start.
func (b *Bot) Endpoint() (http.Handler, error) {
	key, err := hex.DecodeString(b.app.PublicKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, fmt.Errorf("the application's public key %q is not an Ed25519 key", b.app.PublicKey)
	}
	return discord.Endpoint(key, b.accept), nil
}

func (b *Bot) game(kind game.Kind) (pad.Game, error) {
	for _, g := range b.Games {
		if g.Rules.Spec().Kind == kind {
			return g, nil
		}
	}
	return pad.Game{}, game.ErrNotFound
}

// gameOf needs no error: the service only hands out matches of its games.
func (b *Bot) gameOf(m *game.Match) pad.Game {
	g, _ := b.game(m.Kind)
	return g
}
