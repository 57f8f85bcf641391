package cli

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/arena"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/papersoccer/train"
	"kickabout/internal/app/games"
)

func anyLevel(rules game.Rules, name string) (game.Level, error) {
	return game.ParseLevel(name, slices.Concat(rules.Spec().Levels, rules.Spec().Sparring))
}

type engineCommand struct {
	Level   string        `default:"hard" help:"very-easy, easy, normal, advanced or hard."`
	Variant pitch.Variant `default:"standard" help:"small, standard or large, with -schoolyard for those rules."`
	Cores   uint8         `default:"1" help:"Cores to search on."`
}

func (cmd engineCommand) Run(ctx context.Context, c *console) error {
	rules := papersoccer.New()
	level, err := anyLevel(rules, cmd.Level)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	budget := game.Budget{Random: random, Helpers: max(int(cmd.Cores)-1, 0), Spare: func() bool { return true }}
	done := make(chan error, 1)
	go func() { // a read from a terminal cannot be interrupted, so this one ends with the process
		done <- engine.Serve(c.in, c.out, cmd.Variant.Pitch(), func(p *pitch.Position, limit time.Duration) pitch.Steps {
			budget.Time = limit
			return rules.Choose(p, level, budget).Turn
		})
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	return err
}

type arenaCommand struct {
	First   string            `arg:"" help:"A level, or exec: and a command that speaks the engine protocol."`
	Second  string            `arg:"" help:"Its opponent."`
	Game    game.Kind         `default:"paper-soccer" help:"The game."`
	Option  map[string]string `help:"A match option, such as size=small."`
	Games   uint              `default:"200" help:"How many games; each opening is played from both sides."`
	Time    time.Duration     `default:"50ms" help:"Time a turn, on one core."`
	Opening *int              `help:"Random turns that open each game: 4, or none where orders are secret."`
	Seed    uint64            `default:"1" help:"Seed of the openings."`
}

func (cmd arenaCommand) Run(ctx context.Context, c *console) (err error) {
	contest := arena.Contest{Games: int(cmd.Games), Time: cmd.Time, Seed: cmd.Seed}
	if cmd.Games == 0 || cmd.Time < time.Millisecond || cmd.Opening != nil && *cmd.Opening > 20 {
		return errors.New("the arena needs a game or more, a millisecond or more, and an opening of at most 20 turns")
	}
	for i, name := range []string{cmd.First, cmd.Second} {
		// Each side has its own engine, so that neither reads the other's cache.
		if contest.Rules, err = games.All().Library().Find(cmd.Game); err != nil {
			return err
		}
		var stop func()
		if contest.Players[i], stop, err = contestant(ctx, contest.Rules, name); err != nil {
			return err
		}
		defer stop()
	}
	if contest.Options, err = contest.Rules.Spec().Complete(cmd.Option); err != nil {
		return err
	}
	if cmd.Opening != nil {
		contest.Opening = *cmd.Opening
	} else if !game.Offers[game.Simultaneous](contest.Rules) {
		contest.Opening = 4
	}
	result, err := contest.Run(ctx, func(r arena.Result) {
		if r.Games()%20 == 0 && r.Games() < contest.Games {
			_, _ = fmt.Fprintln(c.log, r) // only progress
		}
	})
	if result.Games() > 0 {
		c.say(cmd.First + " against " + cmd.Second + ": " + result.String())
	}
	return err
}

func contestant(ctx context.Context, rules game.Rules, name string) (arena.Player, func(), error) {
	if line, ok := strings.CutPrefix(name, "exec:"); ok && strings.TrimSpace(line) != "" {
		return arena.Program(ctx, strings.Fields(line))
	}
	level, err := anyLevel(rules, name)
	return arena.Level(rules, level), func() {}, err
}

type trainCommand struct{ train.Plan }

func (cmd trainCommand) Run(ctx context.Context, c *console) error {
	return train.Run(ctx, cmd.Plan, c.out)
}

type puzzlesCommand struct {
	Count int    `default:"365" help:"How many."`
	Seed  uint64 `default:"1" help:"Seed of the games that they come from."`
}

func (cmd puzzlesCommand) Run(ctx context.Context, c *console) error {
	return coach.Compose(ctx, c.out, cmd.Count, cmd.Seed)
}
