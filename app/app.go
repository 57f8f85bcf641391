// Package app wires the parts into a running server.
package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/api"
	"kickabout/app/backups"
	"kickabout/app/games"
	"kickabout/bot"
	"kickabout/config"
	"kickabout/kit/throttle"
	"kickabout/render"
	"kickabout/service"
	"kickabout/store"
	"kickabout/web"
)

// Options are the settings, and what tests and benchmarks vary besides. Zero values take the defaults.
type Options struct {
	config.Settings
	// Backups is the folder for daily backups, or "" for none. Only the real bot sets it, so that a sandbox's never replace its own.
	Backups  string
	Log      *slog.Logger
	Games    games.List
	Encode   render.Encoder
	Limits   api.Limits
	Storage  throttle.Limit
	Capacity int
	// Pace shortens every wait in proportion; it is a second in real life.
	Pace time.Duration
	// NoPauses makes the AI move at once, and turns the guard against double taps off.
	NoPauses bool
	// Unguarded turns only that guard off.
	Unguarded bool
	Now       func() time.Time
	// PushTransport carries the requests to push services.
	PushTransport http.RoundTripper
}

// App is a running server.
type App struct {
	Store   *store.Store
	Service *service.Service
	Bot     *bot.Bot
	// The addresses in use, where one was asked for.
	API, Ops, Interactions string

	log   *slog.Logger
	now   func() time.Time
	parts *errgroup.Group
}

// Start brings everything up. It runs until ctx ends or a part fails; then Wait returns.
func Start(ctx context.Context, o Options) (*App, error) {
	db, err := openStore(ctx, o)
	if err != nil {
		return nil, err
	}
	if o.Now == nil {
		o.Now = time.Now
	}
	a := &App{Store: db, log: o.Log, now: o.Now}
	ctx, stop := context.WithCancel(ctx)
	a.parts, ctx = errgroup.WithContext(ctx)
	context.AfterFunc(ctx, stop)
	if err := a.start(ctx, o); err != nil {
		stop()
		return nil, errors.Join(err, a.Wait())
	}
	return a, nil
}

func (a *App) start(ctx context.Context, o Options) (err error) {
	if o.Games == nil {
		o.Games = games.All()
	}
	if o.Encode == nil {
		o.Encode = render.PNG
	}
	pace := cmp.Or(o.Pace, time.Second)
	a.Service = service.New(service.Config{
		Store: a.Store, Library: o.Games.Library(), Books: o.Games.Books(), Log: o.Log, Now: a.now,
		Tick: pace / 2, AICores: o.AICores, ThinkTime: pace, NoPauses: o.NoPauses, StorageLimit: o.Storage,
		PushTransport: o.PushTransport,
	})
	metrics := newMetrics(a.Service)
	a.Bot = bot.New(bot.Config{
		Token: o.Token, API: o.DiscordAPI, RateLimit: o.RateLimit, ShardCount: o.ShardCount, Shards: o.Shards,
		OverHTTP: o.InteractionsAddr != "", Capacity: cmp.Or(o.Capacity, 256), Pace: pace,
		Service: a.Service, Games: o.Games.Pads(), PublicURL: o.PublicURL, ClientSecret: o.ClientSecret,
		Contact: o.Contact, Encode: o.Encode, Log: o.Log, Metrics: metrics,
		Unguarded: o.NoPauses || o.Unguarded, Now: a.now,
	})
	if err := a.Service.Clock.Begin(ctx); err != nil {
		return err
	}
	if err := a.Bot.Start(ctx); err != nil {
		return err
	}
	if o.HTTPAddr != "" {
		if a.API, err = a.listen(ctx, "HTTP_ADDR", o.HTTPAddr, a.httpFrontEnds(ctx, o)); err != nil {
			return err
		}
	}
	if o.InteractionsAddr != "" {
		endpoint, err := a.Bot.Endpoint()
		if err != nil {
			return err
		}
		if a.Interactions, err = a.listen(ctx, "INTERACTIONS_ADDR", o.InteractionsAddr, endpoint); err != nil {
			return err
		}
	}
	a.run(ctx, a.Service.Clock.Run)
	a.run(ctx, a.Service.Live.Run)
	a.run(ctx, func(ctx context.Context) { a.Service.Pushes.Run(ctx, web.ComposePush) })
	a.parts.Go(func() error { return a.Bot.Run(ctx) })
	a.run(ctx, a.every(3600*pace, "expired sign-ins were not removed", a.Service.Passes.RemoveExpired))
	a.run(ctx, a.every(3600*pace, "idle guests' puzzles were not removed", a.Service.Puzzles.RemoveIdle))
	a.run(ctx, a.every(3600*pace, "idle members were not removed", a.Service.Regulars.RemoveIdle))
	a.run(ctx, a.every(600*pace, "those who have left an Activity were not removed", a.Service.Together.RemoveAbsent))
	if o.Backups != "" {
		daily := backups.Daily{
			Store: a.Store, Folder: o.Backups, Keep: o.BackupKeep,
			Log: o.Log, Now: a.now, Free: backups.FreeSpace, Tick: 10 * pace,
		}
		watchBackups(metrics, daily)
		a.run(ctx, daily.Run)
	}
	if o.RetentionDays > 0 {
		a.run(ctx, a.every(24*3600*pace, "old matches were not removed", a.removeOlderThan(o.RetentionDays)))
	}
	if o.OpsAddr != "" {
		a.run(ctx, a.every(600*pace, "matches and players were not counted", a.census(metrics)))
		a.Ops, err = a.listen(ctx, "OPS_ADDR", o.OpsAddr, a.opsRoutes(metrics))
	}
	return err
}

// httpFrontEnds returns the touch board, with the JSON API behind it.
func (a *App) httpFrontEnds(ctx context.Context, o Options) http.Handler {
	programs := api.New(api.Config{
		Service: a.Service, Painters: o.Games.Painters(), Log: o.Log, PublicURL: o.PublicURL,
		Limits: cmp.Or(o.Limits, api.DefaultLimits), Origins: o.Origins, ClientHeader: o.ClientHeader,
	})
	page := web.Config{
		Service: a.Service, Sketchers: o.Games.Sketchers(), Painters: o.Games.Painters(), Log: o.Log,
		PublicURL: o.PublicURL, ClientHeader: o.ClientHeader, Others: programs, Contact: a.Bot.HostContact(),
	}
	if o.ClientSecret != "" {
		page.Discord, page.DiscordOrigin = a.Bot.Activity(), o.DiscordAPI.String()
	}
	site := web.New(page)
	a.run(ctx, programs.Run)
	a.run(ctx, site.Run)
	return site
}

// Wait returns once everything has stopped.
func (a *App) Wait() error { return errors.Join(a.parts.Wait(), a.Store.Close()) }

func (a *App) run(ctx context.Context, part func(context.Context)) {
	a.parts.Go(func() error {
		part(ctx)
		return nil
	})
}

const drainTime = 3 * time.Second

func (a *App) listen(ctx context.Context, setting, address string, handler http.Handler) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if err != nil {
		return "", fmt.Errorf("%s: %w", setting, err)
	}
	a.log.Info("listening", setting, listener.Addr().String())
	server := &http.Server{
		Handler: handler, ReadTimeout: 5 * time.Second, WriteTimeout: 20 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 16 << 10,
		ErrorLog: slog.NewLogLogger(a.log.Handler(), slog.LevelWarn),
	}
	a.parts.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	a.run(ctx, func(ctx context.Context) {
		<-ctx.Done()
		draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), drainTime)
		defer cancel()
		if server.Shutdown(draining) != nil {
			_ = server.Close() // whoever is left has had their time
		}
	})
	return listener.Addr().String(), nil
}
