// Package cli holds the binary's commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"runtime/debug"
	"strings"

	"github.com/alecthomas/kong"

	"kickabout/config"
	"kickabout/game"
	"kickabout/text"
)

type commands struct {
	Version kong.VersionFlag `help:"Print the version."`

	Auto    autoCommand    `cmd:"" default:"1" hidden:""`
	Serve   serveCommand   `cmd:"" group:"Running" help:"Run the bot. This is the default when DISCORD_TOKEN is set."`
	Sandbox sandboxCommand `cmd:"" group:"Running" help:"Play in a browser, without Discord. This is the default otherwise."`
	Doctor  doctorCommand  `cmd:"" group:"Running" help:"Check the settings, the database, the token and the developer portal."`
	Health  healthCommand  `cmd:"" group:"Running" help:"Ask the running bot at OPS_ADDR whether it is ready."`
	Backup  backupCommand  `cmd:"" group:"Running" help:"Copy the SQLite database to a new file, also while the bot runs."`
	Restore restoreCommand `cmd:"" group:"Running" help:"Put a backup in the place of the SQLite database, which is kept."`
	Export  exportCommand  `cmd:"" group:"Running" help:"Write what is stored about a person, as /my-data gives it."`
	Erase   eraseCommand   `cmd:"" group:"Running" help:"Erase a person, as /forget-me does."`
	Left    leftCommand    `cmd:"" group:"Running" name:"left-servers" help:"List the servers that the bot has left, or erase their data."`
	Policy  policyCommand  `cmd:"" group:"Running" help:"Print the privacy policy or the terms of service, to publish."`
	CopyDB  copyCommand    `cmd:"" group:"Running" name:"copy-db" help:"Copy a SQLite database into an empty PostgreSQL one."`
	Bench   benchCommand   `cmd:"" group:"Running" help:"Measure a bot under simulated players."`
	Verify  verifyCommand  `cmd:"" group:"Matches" help:"Replay stored matches and compare the results."`
	Discard discardCommand `cmd:"" group:"Matches" help:"Remove a damaged match or tournament for good."`
	Render  renderCommand  `cmd:"" group:"Matches" help:"Draw a match's record as a PNG or GIF."`
	Engine  engineCommand  `cmd:"" group:"Engines" help:"Answer lines of '<milliseconds> <history or ->' with turns."`
	Arena   arenaCommand   `cmd:"" group:"Engines" help:"Play two levels or programs against each other."`
	Connect connectCommand `cmd:"" group:"Engines" help:"Play an engine on a bot's ladder of programs."`
	Train   trainCommand   `cmd:"" group:"Engines" help:"Train a network by self-play."`
	Puzzles puzzlesCommand `cmd:"" group:"Engines" help:"Compose puzzles."`
}

// version is set by the release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

// console holds a command's standard input, output and error.
type console struct {
	in       io.Reader
	out, log io.Writer
}

func (c *console) say(line string) { _, _ = fmt.Fprintln(c.out, line) } // a failed write has nowhere to be reported

func newLogger(to io.Writer, level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(to, &slog.HandlerOptions{Level: level}))
}

// Run runs the command that the arguments name.
func Run(ctx context.Context, args []string, in io.Reader, out, log io.Writer) error {
	parser, err := kong.New(&commands{}, kong.Name("kickabout"), kong.Writers(out, log), kong.BindFor(ctx),
		kong.Vars{"version": "kickabout " + buildVersion()},
		kong.Description("Board games in Discord. Settings come from the environment or from .env; see docs/operations.md."),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	if err != nil {
		return err
	}
	command, err := parser.Parse(args)
	if err != nil {
		return fmt.Errorf("%w (see kickabout --help)", err)
	}
	return inEnglish(command.Run(&console{in, out, log}))
}

// inEnglish spells out the refusal in an error, if it has one.
func inEnglish(err error) error {
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		return errors.New(strings.Replace(err.Error(), refusal.Error(), text.English.Refusal(refusal, strings.TrimSpace), 1))
	}
	return err
}

func settings() (config.Settings, error) { return config.Read(".env") }
