package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	"kickabout/app/games"
	"kickabout/bot"
	"kickabout/config"
	"kickabout/render"
	"kickabout/store"
)

type doctorCommand struct {
	Channel string        `placeholder:"ID" help:"Also post a board in this channel, edit it, wait for one press, and remove it."`
	Wait    time.Duration `default:"2m" help:"How long to wait for that press."`
}

const checkPatience = 20 * time.Second

func (cmd doctorCommand) Run(ctx context.Context, c *console) (verdict error) {
	channel, err := cmd.channel()
	if err != nil {
		return err
	}
	report := func(f bot.Finding) {
		switch {
		case f.Err != nil:
			verdict = errors.New("there is something to mend")
			c.say("MEND " + f.What + ": " + strings.ReplaceAll(f.Err.Error(), "\n", "; "))
		case f.Note:
			c.say("note " + f.What + ": " + f.Found)
		default:
			c.say("ok   " + f.What + ": " + f.Found)
		}
	}
	s, err := settings()
	if report(bot.Finding{What: "settings", Found: "all readable", Err: err}); err != nil {
		return verdict
	}
	checking, cancel := context.WithTimeout(ctx, checkPatience)
	defer cancel()
	found, err := examineDatabase(checking, s)
	report(bot.Finding{What: "database", Found: found, Err: err})
	if s.Token == "" {
		report(bot.Finding{What: "Discord", Err: errNoToken})
		return verdict
	}
	for _, f := range bot.Diagnose(checking, botConfig(c, s)) {
		report(f)
	}
	if channel != "" {
		bot.Trial{
			Config: botConfig(c, s), Channel: channel, Patience: cmd.Wait, InteractionsAddr: s.InteractionsAddr, Report: report,
			Serving: func(ctx context.Context) bool { return isServed(ctx, s.Database) },
		}.Run(ctx)
	}
	return verdict
}

// channel takes an ID, a mention or a channel's link.
func (cmd doctorCommand) channel() (string, error) {
	if cmd.Wait <= 0 {
		return "", fmt.Errorf("--wait must be a length of time such as 2m, not %v", cmd.Wait)
	}
	if cmd.Channel == "" {
		return "", nil
	}
	typed := strings.TrimRight(strings.TrimSpace(cmd.Channel), "/")
	return discordID(typed[strings.LastIndex(typed, "/")+1:])
}

// discordID takes an ID, also as a mention is copied.
func discordID(typed string) (string, error) {
	id := strings.Trim(strings.TrimSpace(typed), "<@#!>,")
	if _, err := strconv.ParseUint(id, 10, 64); err != nil {
		return "", fmt.Errorf("%.40q is not a Discord ID, which is a long number", typed)
	}
	return id, nil
}

// botConfig is for the commands that speak to Discord without running the bot.
func botConfig(c *console, s config.Settings) bot.Config {
	return bot.Config{
		Token: s.Token, API: s.DiscordAPI, ShardCount: s.ShardCount, OverHTTP: s.InteractionsAddr != "",
		PublicURL: s.PublicURL, ClientSecret: s.ClientSecret, Contact: s.Contact,
		Games: games.All().Pads(), Encode: render.PNG, Log: newLogger(c.log, max(s.LogLevel, slog.LevelWarn)),
	}
}

// isServed reports that a bot has lately noted in the database that it is up.
func isServed(ctx context.Context, url string) bool {
	const lately = 15 * time.Second
	var beat time.Time
	err := withStore(ctx, store.OpenToRead, url, func(db *store.Store) (err error) {
		beat, _, err = db.LastBeat(ctx)
		return err
	})
	return err == nil && time.Since(beat) < lately
}
