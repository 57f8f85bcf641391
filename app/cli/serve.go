package cli

import (
	"context"
	"errors"
	"io"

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

type serveCommand struct {
	// Plain is for kickabout bench, which starts this command as its baseline.
	Plain bool `hidden:""`
	simulated
}

// simulated is for the load generator and the browser tests, whose people press faster than any finger.
// It is read from the environment, so that an earlier release ignores it.
type simulated struct {
	Unguarded bool `hidden:"" env:"KICKABOUT_BENCH_UNGUARDED"`
}

func (cmd serveCommand) Run(ctx context.Context, c *console) error {
	options := app.Options{Unguarded: cmd.Unguarded}
	if cmd.Plain {
		options.Encode = render.PlainPNG
	}
	return Serve(ctx, options, c.log)
}

// Serve runs the bot until ctx ends. It fills in the options' settings from the environment, and their logger.
func Serve(ctx context.Context, options app.Options, log io.Writer) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if s.Token == "" {
		return errNoToken
	}
	if options.Backups, err = app.BackupFolder(s); err != nil {
		return err
	}
	if err := app.RefuseEmptyStart(ctx, s); err != nil {
		return err
	}
	options.Settings = s
	options.Log = newLogger(log, s.LogLevel)
	options.Log.Info("starting", "version", buildVersion())
	running, err := app.Start(ctx, options)
	if err != nil {
		return err
	}
	defer options.Log.Info("stopped")
	return running.Wait()
}
