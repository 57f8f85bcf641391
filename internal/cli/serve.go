package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"time"

	"kickabout/bot/sandbox"
	"kickabout/internal/app"
	"kickabout/render"
)

type autoCommand struct{}

func (autoCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if s.Token != "" {
		return Run(ctx, []string{"serve"}, c.in, c.out, c.log)
	}
	return Run(ctx, []string{"sandbox"}, c.in, c.out, c.log)
}

var errNoToken = errors.New("DISCORD_TOKEN is not set; copy it from the Bot page of https://discord.com/developers/applications into the environment or .env")

// serveCommand's flags are for benchmarks and tests, and no part of the interface.
type serveCommand struct {
	Plain bool          `hidden:""`
	Pace  time.Duration `hidden:""`
}

func (cmd serveCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if s.Token == "" {
		return errNoToken
	}
	options := app.Options{Settings: s, Log: c.logger(s), Pace: cmd.Pace}
	if cmd.Plain {
		options.Encode = render.PlainPNG
	}
	options.Log.Info("starting", "version", buildVersion())
	running, err := app.Start(ctx, options)
	if err != nil {
		return err
	}
	defer options.Log.Info("stopped")
	return running.Wait()
}

type sandboxCommand struct {
	Port     uint16  `default:"8080" help:"Loopback port of the page; 0 takes a free one."`
	APIPort  uint16  `default:"8081" help:"Loopback port of the JSON API; 0 takes a free one."`
	Database string  `default:"kickabout-sandbox.db" help:"Where to keep the matches. DATABASE_URL is not used."`
	Faults   float64 `help:"Share of requests that go wrong, from 0 to 1."`
	Seed     uint64  `default:"1" help:"Seed of the faults."`
}

func (cmd sandboxCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	discord, err := sandbox.Start(fmt.Sprint("127.0.0.1:", cmd.Port), sandbox.Options{})
	if err != nil {
		return fmt.Errorf("%w; try kickabout sandbox --port 0 --api-port 0", err)
	}
	defer discord.Close()
	discord.Channel(1, "games")
	for i, name := range []string{"Home", "Away"} {
		user := discord.User(name)
		user.Admin = i == 0
		discord.DM(user)
	}
	s.Token, s.Database, s.HTTPAddr, s.LogLevel = discord.Token, cmd.Database, fmt.Sprint("127.0.0.1:", cmd.APIPort), max(s.LogLevel, slog.LevelWarn)
	s.ShardCount, s.Shards, s.InteractionsAddr, s.OpsAddr, s.RateLimit = 0, nil, "", "", discord.RateLimit
	if s.DiscordAPI, err = url.Parse(discord.URL); err != nil {
		return err
	}
	running, err := app.Start(ctx, app.Options{Settings: s, Log: c.logger(s)})
	if err != nil {
		return err
	}
	for !running.Bot.Healthy() && ctx.Err() == nil {
		time.Sleep(20 * time.Millisecond)
	}
	discord.SetFaults(cmd.Seed, cmd.Faults)
	c.say("Kickabout's sandbox stands in for Discord. Stop it with Ctrl+C.")
	c.say("  Play:     " + discord.URL)
	c.say("  JSON API: http://" + running.API + "/api/v1/docs")
	return running.Wait()
}
