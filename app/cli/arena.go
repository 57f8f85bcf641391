package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"kickabout/kit/lineprocess"

	"kickabout/app/arena"
	"kickabout/app/games"
	"kickabout/game"
	"kickabout/game/record"
)

type arenaCommand struct {
	First   string            `arg:"" help:"A level, or exec: and a command that speaks the engine protocol."`
	Second  string            `arg:"" help:"Its opponent."`
	Game    game.Kind         `default:"paper-soccer" help:"The game."`
	Option  map[string]string `help:"A match option, such as size=small."`
	Games   uint              `default:"200" help:"How many games at most; each opening is played from both sides."`
	Time    time.Duration     `default:"50ms" help:"Time a turn, on one core."`
	Grace   time.Duration     `default:"3s" help:"How far past its time a program may go before it forfeits the game."`
	Opening *int              `help:"Random turns that open each game: 4, or none where orders are secret."`
	Seed    uint64            `default:"1" help:"Seed of the openings."`
	SPRT    []float64         `name:"sprt" placeholder:"LOW,HIGH" help:"Stop once the first is shown to be HIGH Elo stronger, or only LOW."`
	Out     string            `placeholder:"DIR" help:"Write each game to this folder, as a record that render reads."`
}

func (cmd arenaCommand) names() [2]string { return [2]string{cmd.First, cmd.Second} }

func (cmd arenaCommand) contest() (contest arena.Contest, err error) {
	contest = arena.Contest{Games: int(cmd.Games), Time: cmd.Time, Seed: cmd.Seed}
	switch {
	case cmd.Games == 0 || cmd.Time < time.Millisecond || cmd.Opening != nil && *cmd.Opening > 20:
		return contest, errors.New("the arena needs a game or more, a millisecond or more, and an opening of at most 20 turns")
	case len(cmd.SPRT) == 2 && cmd.SPRT[0] < cmd.SPRT[1]:
		contest.Test = arena.Test{Low: cmd.SPRT[0], High: cmd.SPRT[1]}
	case cmd.SPRT != nil:
		return contest, errors.New("--sprt takes two Elo gaps, the lower first, such as 0,20")
	}
	if contest.Rules, err = games.All().Library().Find(cmd.Game); err != nil {
		return contest, err
	}
	if cmd.Opening != nil {
		contest.Opening = *cmd.Opening
	} else if !game.Offers[game.Simultaneous](contest.Rules) {
		contest.Opening = 4
	}
	contest.Options, err = contest.Rules.Spec().Complete(cmd.Option)
	return contest, err
}

func (cmd arenaCommand) Run(ctx context.Context, c *console) error {
	contest, err := cmd.contest()
	if err == nil && cmd.Out != "" {
		err = os.MkdirAll(cmd.Out, 0o755)
	}
	if err != nil {
		return err
	}
	for i, name := range cmd.names() {
		var stop func()
		if contest.Players[i], stop, err = cmd.contestant(ctx, contest, name); err != nil {
			return err
		}
		defer stop()
	}
	contest.Keep = func(g arena.Game) error { return cmd.keep(c, g) }
	result, err := contest.Run(ctx, func(r arena.Result) {
		if r.Games()%20 == 0 && r.Games() < contest.Games {
			_, _ = fmt.Fprintln(c.log, r) // only progress
		}
	})
	if result.Games() > 0 {
		cmd.report(c, contest.Test, result)
	}
	return err
}

func (cmd arenaCommand) contestant(ctx context.Context, contest arena.Contest, name string) (arena.Player, func(), error) {
	kind := contest.Rules.Spec().Kind
	if line, ok := strings.CutPrefix(name, "exec:"); ok && strings.TrimSpace(line) != "" {
		process := &lineprocess.Process{Command: strings.Fields(line), Variables: arena.Variables(kind, contest.Options)}
		return arena.Program(ctx, process, cmd.Grace), process.Stop, process.Start(ctx)
	}
	// Each side has its own engine, so that neither reads the other's cache.
	rules, err := games.All().Library().Find(kind)
	if err != nil {
		return nil, nil, err
	}
	level, err := anyLevel(rules, name)
	return arena.Level(rules, level), func() {}, err
}

func (cmd arenaCommand) keep(c *console, g arena.Game) error {
	nameOf := func(seat game.Seat) string { return cmd.names()[seat^g.First] }
	ending := "drawn"
	switch {
	case g.Forfeit != nil:
		ending = nameOf(g.Outcome.Winner().Other()) + " forfeits: " + inEnglish(g.Forfeit).Error()
		_, _ = fmt.Fprintf(c.log, "game %d: %s\n", g.Number, ending) // the count is in the result
	case g.Outcome == nil:
		ending = "drawn, since it went nowhere"
	case g.Outcome.Winner() != game.Nobody:
		ending = nameOf(g.Outcome.Winner()) + " wins: " + string(g.Outcome.Reason)
	}
	if cmd.Out == "" {
		return nil
	}
	for seat := range game.Seat(2) {
		g.Players[seat].Name = fmt.Sprintf("%.*s", game.MaxName, filepath.Base(nameOf(seat)))
	}
	record := "# " + ending + "\n" + record.Notation(g.Match, func(p game.Player) string { return p.Name })
	return os.WriteFile(filepath.Join(cmd.Out, fmt.Sprintf("%04d.txt", g.Number)), []byte(record), 0o644)
}

func (cmd arenaCommand) report(c *console, test arena.Test, r arena.Result) {
	c.say(cmd.First + " against " + cmd.Second + ": " + r.String())
	for i, name := range cmd.names() {
		if r.Forfeits[i] > 0 {
			c.say(fmt.Sprintf("%s forfeited %d of %d games.", name, r.Forfeits[i], r.Games()))
		}
		if r.Overruns[i] > 0 {
			c.say(fmt.Sprintf("%s overran %v in %d turns, by up to %v. A program's start counts toward its first turn; "+
				"otherwise it looks at the clock too seldom, or the machine is busy.",
				name, cmd.Time, r.Overruns[i], (r.Longest[i] - cmd.Time).Round(time.Millisecond)))
		}
	}
	if cmd.SPRT == nil {
		return
	}
	verdict := "undecided; allow more --games"
	if test.Decided(r) && test.Ratio(r) > 0 {
		verdict = fmt.Sprintf("passed: %+g Elo rather than %+g", test.High, test.Low)
	} else if test.Decided(r) {
		verdict = fmt.Sprintf("failed: %+g Elo rather than %+g", test.Low, test.High)
	}
	c.say(fmt.Sprintf("SPRT %s (log-likelihood ratio %.2f, bounds ±%.2f).", verdict, test.Ratio(r), arena.TestBound))
}
