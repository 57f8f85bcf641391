package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/url"
	"os"
	"strings"
	"time"

	"kickabout/app/connect"
	"kickabout/app/games"
	"kickabout/config"
	"kickabout/game"
	"kickabout/service/people"
)

// programToken is a variable rather than a flag, which any user of the machine could read.
const programToken = "KICKABOUT_TOKEN"

type connectCommand struct {
	Engine []string      `arg:"" passthrough:"partial" help:"A command that speaks the line protocol."`
	Server *url.URL      `default:"http://127.0.0.1:8081" help:"The bot's address. The program's token is read from KICKABOUT_TOKEN."`
	Game   game.Kind     `default:"paper-soccer" help:"The game that the engine plays."`
	Time   time.Duration `default:"1s" help:"Time a turn, up to 30s."`
	Seek   bool          `help:"Seek a rated match whenever none is under way."`
	Clock  string        `help:"The clock to seek with, such as 3+2."`
}

func (cmd connectCommand) Run(ctx context.Context, c *console) error {
	lookup, err := config.Environment(".env")
	if err != nil {
		return err
	}
	token := strings.TrimSpace(lookup(programToken))
	if cmd.Engine[0] == "--" {
		cmd.Engine = cmd.Engine[1:]
	}
	switch {
	case !people.IsProgramToken(token):
		return errors.New("set " + programToken + " to the token that /program gave you in Discord")
	case cmd.Server.Scheme != "http" && cmd.Server.Scheme != "https" || cmd.Server.Host == "":
		return errors.New("--server must be an address that starts with http:// or https://")
	case cmd.Time < time.Millisecond || cmd.Time > 30*time.Second:
		return errors.New("--time must be from 1ms to 30s")
	case len(cmd.Engine) == 0:
		return errors.New("the engine's command is missing")
	}
	rules, err := games.All().Library().Find(cmd.Game)
	if err != nil {
		return err
	}
	if err := os.Unsetenv(programToken); err != nil { // the engine has no need of it
		return err
	}
	return connect.Run(ctx, connect.Config{
		Server: cmd.Server, Token: token, Engine: cmd.Engine, Rules: rules, Time: cmd.Time, Seek: cmd.Seek, Clock: cmd.Clock,
		Log: newLogger(c.log, slog.LevelInfo),
	})
}
