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
	"golang.org/x/sync/errgroup"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/service"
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
	// PublicURL gives each board a button for the touch board. With ClientSecret that opens it as an Activity.
	PublicURL, ClientSecret string
	// Contact is how players reach the host. Without it, they are given the application's owner.
	Contact string
	// Pace is the unit of the waits for merging, sweeping and heartbeats: a second, but for tests.
	Pace time.Duration
	// Unguarded lets double taps through, for simulated people. Now is the guard's clock.
	Unguarded bool
	Now       func() time.Time

	Service *service.Service
	Games   []pad.Game
	Encode  render.Encoder
	Log     *slog.Logger
	Metrics prometheus.Registerer
}

// Bot serves one Discord application.
type Bot struct {
	Config
	show    *presenter
	client  *discord.Client
	gateway *discord.Gateway
	app     discord.Application
	// unregistered is why the commands could not be registered at the start.
	unregistered error
	keeper       *board.Keeper
	asides       *asides
	taps         *taps
	commands     map[string]command
	buttons      map[verb]handler

	seen *lru.Cache[string, struct{}]
	// warned holds the permissions that each room was last told are missing.
	warned *lru.Cache[game.Room, string]
	// overrides holds, by server, where its admins allow the commands.
	overrides      *lru.Cache[string, knownOverrides]
	memberships    *memberships
	secretRejected atomic.Bool
	inFlight       atomic.Int64
	// accepting is held for reading by each handler, so that stopping can wait for them.
	accepting sync.RWMutex
	// running ends when the bot begins to stop.
	running context.Context
	stop    context.CancelFunc

	latency  *prometheus.HistogramVec
	failures *prometheus.CounterVec
}

// New returns a bot that has not yet spoken to Discord.
func New(c Config) *Bot {
	b := &Bot{
		Config: c, buttons: buttons(), seen: newCache[string, struct{}](remembered),
		warned: newCache[game.Room, string](remembered), overrides: newCache[string, knownOverrides](remembered),
	}
	b.running, b.stop = context.WithCancel(context.Background())
	b.buttons[verbTouch], b.buttons[verbAdmin] = b.openTouchBoard, b.admin
	b.buttons[verbDocument], b.buttons[verbTrial], b.memberships = b.showDocument, answerTrial, newMemberships()
	b.show = newPresenter(c.Games, c.Encode, c.PublicURL != "")
	b.client = discord.NewClient(discord.Settings{
		Token: c.Token, API: c.API, PerSecond: c.RateLimit, Pace: c.Pace, Ledger: c.Service.Quota, Log: c.Log, Metrics: c.Metrics,
	})
	b.gateway = b.client.NewGateway(c.ShardCount, c.Shards, func(i *discord.Interaction) { b.accept(i) })
	b.latency = promauto.With(c.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "kickabout_answer_seconds", Help: "Time from an interaction's arrival to its first answer.",
		Buckets: []float64{.005, .01, .025, .05, .1, .25, .5, 1, 2, 3},
	}, []string{"kind"})
	b.failures = promauto.With(c.Metrics).NewCounterVec(prometheus.CounterOpts{
		Name: "kickabout_failures_total", Help: "Interactions and redraws that went wrong, by cause.",
	}, []string{"cause"})
	b.commands, b.asides = b.commandTable(), newAsides(b.client)
	b.taps = newTaps()
	b.offerSignIn()
	b.keeper = board.New(board.Config{
		Service: c.Service.Boards, Chat: shiftingChat{b.client, b.taps}, Messages: boardTexts{b.show}, Pace: c.Pace, Now: time.Now,
		Log: c.Log, Visited: b.asides.closeOutdated, Failed: b.failures.WithLabelValues("redraw").Inc,
	})
	b.Service.Live.OnChange(b.keeper.Hear)
	if !c.OverHTTP {
		b.Service.Clock.PauseUnless(b.gateway.Reachable)
		b.Service.Clock.HoldUnless(b.gateway.Hears)
	}
	return b
}

// Start checks the token and registers the commands. Matches go on whether or not Discord takes those.
func (b *Bot) Start(ctx context.Context) (err error) {
	if err := b.client.Recall(ctx); err != nil {
		return err
	}
	if err := b.keeper.Begin(ctx); err != nil {
		return err
	}
	if b.app, err = b.client.AwaitApplication(ctx); err != nil {
		return err
	}
	b.unregistered = b.register(ctx)
	b.Log.Info("invite the bot to a server", "link", inviteLink(b.app.ID, 0))
	if err := checkTransport(b.app, b.OverHTTP); err != nil {
		b.Log.Warn("interactions will not arrive", "because", err)
	}
	return nil
}

// Run serves until ctx ends or Discord refuses the bot for good, and then finishes what is under way.
func (b *Bot) Run(ctx context.Context) error {
	background, stop := context.WithCancel(ctx)
	var workers sync.WaitGroup
	drawing, stopDrawing := withGrace(background)
	defer stopDrawing()
	workers.Go(func() { b.keeper.Run(background, drawing) })
	workers.Go(func() { b.runErrands(background) })
	workers.Go(func() { b.client.Run(background) })
	workers.Go(func() { b.registerUntilDone(background) })
	err := b.receive(ctx)
	b.stop()
	b.accepting.Lock() // for good
	stop()
	workers.Wait()
	finishing, stopFinishing := withGrace(background)
	defer stopFinishing()
	b.keeper.Finish(finishing)
	b.client.Flush(background)
	b.client.Close()
	return err
}

func (b *Bot) receive(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	if !b.OverHTTP {
		group.Go(func() error { return b.gateway.Run(ctx) })
	}
	group.Go(func() error {
		select {
		case <-ctx.Done():
			return nil
		case <-b.client.Rejected():
			return discord.ErrToken
		}
	})
	return group.Wait()
}

// Healthy reports that interactions can arrive.
func (b *Bot) Healthy() bool { return b.OverHTTP || b.gateway.Healthy() }

// Endpoint returns the handler for signed interactions. Call it after Start.
func (b *Bot) Endpoint() (http.Handler, error) { return endpointFor(b.app, b.accept) }

func endpointFor(app discord.Application, receive receiver) (http.Handler, error) {
	key, err := hex.DecodeString(app.PublicKey)
	if err != nil || len(key) != ed25519.PublicKeySize {
		return nil, fmt.Errorf("the application's public key %q is not an Ed25519 key", app.PublicKey)
	}
	return discord.Endpoint(key, receive), nil
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // only a size below 1 fails
	return cache
}
