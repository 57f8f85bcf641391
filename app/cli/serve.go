package cli

import (
	"context"
	"errors"
	"time"

	"kickabout/app"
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

var errNoToken = errors.New("DISCORD_TOKEN is not set; copy it from the Bot page of " +
	"https://discord.com/developers/applications into the environment or .env")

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
