package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/url"
	"time"

	"kickabout/api"
	"kickabout/app"
	"kickabout/bot/sandbox"
	"kickabout/kit/throttle"
	"kickabout/store"
)

type sandboxCommand struct {
	simulated
	Port     uint16  `default:"8080" help:"Loopback port of the page; 0 takes a free one."`
	APIPort  uint16  `default:"8081" help:"Loopback port of the touch board and the JSON API; 0 takes a free one."`
	Database string  `default:"kickabout-sandbox.db" help:"Where to keep matches and messages. DATABASE_URL is not used."`
	Faults   float64 `help:"Share of requests that go wrong, from 0 to 1. Longer bad spells come with it."`
	Seed     uint64  `default:"1" help:"Seed of the faults."`
}

// populate adds the users and channels. Keep the order: it decides their IDs, which stored matches hold.
func populate(discord *sandbox.Sandbox) {
	discord.Channel(1, "games")
	var people []*sandbox.User
	for _, name := range []string{"Home", "Away", "Keeper", "Sweeper", "Winger", "Striker", "Coach", "Fan"} {
		person := discord.User(name)
		discord.DM(person)
		people = append(people, person)
	}
	people[0].Admin, people[2].Role = true, sandbox.Moderators
	discord.EditRole(sandbox.BotRole, func(r *sandbox.Role) { r.Permissions |= sandbox.ManageRoles })
	discord.Channel(1, "cup")
	discord.Channel(2, "pub")
	discord.Channel(2, "stands")
	discord.Group("friends", people[:4]...)
}

func (cmd sandboxCommand) messageFolder() (string, error) {
	if store.IsPostgres(cmd.Database) {
		return "kickabout-sandbox.db-messages", nil
	}
	file, err := store.SQLiteFile(cmd.Database)
	return file + "-messages", err
}

func (cmd sandboxCommand) Run(ctx context.Context, c *console) error {
	s, badSettings := settings()
	folder, badDatabase := cmd.messageFolder()
	if err := errors.Join(badSettings, badDatabase); err != nil {
		return err
	}
	if cmd.Faults < 0 || cmd.Faults > 1 {
		return fmt.Errorf("--faults is a share from 0 to 1, not %v", cmd.Faults)
	}
	discord, err := sandbox.Start(fmt.Sprint("127.0.0.1:", cmd.Port), sandbox.Options{UserInstall: true, Activities: true})
	if err != nil {
		return fmt.Errorf("%w; try kickabout sandbox --port 0 --api-port 0", err)
	}
	defer discord.Close()
	populate(discord)
	if err := discord.Keep(folder); err != nil {
		return err
	}
	s.Token, s.RateLimit, s.Database = discord.Token, discord.RateLimit, cmd.Database
	if s.HTTPAddr, err = freeAddress(ctx, cmd.APIPort); err != nil {
		return fmt.Errorf("%w; try kickabout sandbox --port 0 --api-port 0", err)
	}
	s.PublicURL, s.ClientSecret, s.LogLevel = "http://"+s.HTTPAddr, discord.ClientSecret, max(s.LogLevel, slog.LevelWarn)
	if err := discord.MapActivity(s.PublicURL); err != nil {
		return err
	}
	s.ShardCount, s.Shards, s.InteractionsAddr, s.OpsAddr = 0, nil, "", ""
	if s.DiscordAPI, err = url.Parse(discord.URL); err != nil {
		return err
	}
	const plenty = 1 << 30 // only its owner can reach it
	fast := throttle.Rate{Burst: plenty, Every: time.Microsecond}
	free := throttle.Limit{Person: fast, Address: fast}
	limits := api.Limits{Seats: free, AIMoves: free, Pictures: free, Replays: free, Analyses: free, Streams: throttle.Room{All: plenty}}
	options := app.Options{Settings: s, Log: newLogger(c.log, s.LogLevel), Limits: limits, Storage: free, Unguarded: cmd.Unguarded}
	return cmd.host(ctx, c, discord, options)
}

// freeAddress resolves port 0 to a free port now, since links need the address before the bot listens.
func freeAddress(ctx context.Context, port uint16) (string, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return "", err
	}
	return listener.Addr().String(), listener.Close()
}

// host runs the bot, and again each time that the page asks for a restart.
func (cmd sandboxCommand) host(ctx context.Context, c *console, discord *sandbox.Sandbox, options app.Options) error {
	restarts := make(chan chan struct{})
	discord.OnRestart(func() {
		back := make(chan struct{})
		restarts <- back
		<-back
	})
	ready := func() {
		c.say("Kickabout's sandbox stands in for Discord. Stop it with Ctrl+C.")
		c.say("  Play:        " + discord.URL)
		c.say("  Touch board: " + options.PublicURL)
		c.say("  JSON API:    " + options.PublicURL + "/api/v1/docs")
	}
	for life := uint64(0); ; life++ {
		living, stop := context.WithCancel(ctx)
		discord.SetFaults(cmd.Seed, 0)
		running, err := app.Start(living, options)
		if err != nil {
			stop()
			return err
		}
		ended := make(chan error, 1)
		go func() { ended <- running.Wait() }()
		for !running.Bot.Healthy() && len(ended) == 0 {
			time.Sleep(20 * time.Millisecond)
		}
		discord.SetFaults(cmd.Seed+life, cmd.Faults)
		ready()
		select {
		case back := <-restarts:
			ready = func() { close(back) }
		case err := <-ended:
			stop()
			return err
		}
		stop()
		if err := <-ended; err != nil {
			return err
		}
	}
}
