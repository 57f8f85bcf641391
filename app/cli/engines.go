package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/game/papersoccer/engine"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/papersoccer/train"
	"kickabout/game/quoridor"
	quoridorcoach "kickabout/game/quoridor/coach"
	quoridortrain "kickabout/game/quoridor/train"
	"kickabout/kit/lineprocess"
)

func anyLevel(rules game.Rules, name string) (game.Level, error) {
	return game.ParseLevel(name, slices.Concat(rules.Spec().Levels, rules.Spec().Sparring))
}

type engineCommand struct {
	Game    game.Kind      `default:"paper-soccer" env:"KICKABOUT_GAME" help:"paper-soccer or quoridor."`
	Level   string         `default:"hard" help:"very-easy, easy, normal, advanced or hard."`
	Variant *pitch.Variant `help:"small, standard or large, with -schoolyard for those rules. The default is the arena's, or standard."`
	Cores   uint8          `default:"1" help:"Cores to search on, in paper soccer."`
}

func (cmd engineCommand) Run(ctx context.Context, c *console) error {
	rules, err := game.Library{papersoccer.New(), quoridor.Rules{}}.Find(cmd.Game)
	if err != nil {
		return err
	}
	level, err := anyLevel(rules, cmd.Level)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	budget := game.Budget{Random: random, Helpers: max(int(cmd.Cores)-1, 0), Spare: func() bool { return true }}
	done := make(chan error, 1)
	go func() { // a read from a terminal cannot be interrupted, so this one ends with the process
		if paper, ok := rules.(*papersoccer.Rules); ok {
			done <- cmd.servePaperSoccer(c, paper, level, budget)
		} else {
			done <- lineprocess.Serve(c.in, c.out, answerByMoves(rules, level, budget))
		}
	}()
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	return err
}

func (cmd engineCommand) servePaperSoccer(c *console, rules *papersoccer.Rules, level game.Level, budget game.Budget) error {
	told := game.Options{"size": cmp.Or(os.Getenv("KICKABOUT_SIZE"), "standard"), "rules": cmp.Or(os.Getenv("KICKABOUT_RULES"), "standard")}
	options, err := rules.Spec().Complete(told)
	if err != nil {
		return err
	}
	g := rules.Start(game.Setup{Options: options}).(*papersoccer.State).Rally.Pitch
	if cmd.Variant != nil {
		g = cmd.Variant.Pitch()
	}
	return engine.Serve(c.in, c.out, g, func(p *pitch.Position, limit time.Duration) pitch.Steps {
		budget.Time = limit
		return rules.Choose(p, level, budget).Turn
	})
}

// answerByMoves is for a game whose turn is one move, and whose history is those moves.
func answerByMoves(rules game.Rules, level game.Level, budget game.Budget) lineprocess.Answerer {
	return func(history []string, limit time.Duration) (string, error) {
		s := rules.Start(game.Setup{Seats: 2})
		for i := 0; i < len(history) && s.Outcome() == nil && history[i] != "-"; i++ {
			if err := s.Play(s.Waiting().First(), game.Move(history[i])); err != nil {
				return "", fmt.Errorf("move %d: %w", i+1, inEnglish(err))
			}
		}
		if budget.Time = limit; s.Outcome() != nil {
			return "", errors.New("the game is over")
		}
		return string(rules.Think(s, s.Waiting().First(), level, budget)[0]), nil
	}
}

type trainCommand struct {
	train.Plan
	Game game.Kind `default:"paper-soccer" enum:"paper-soccer,quoridor" help:"paper-soccer or quoridor, which has no variant or search."`
}

func (cmd trainCommand) Run(ctx context.Context, c *console) error {
	if cmd.Game == quoridor.Kind {
		return quoridortrain.Run(ctx, cmd.Schedule(), c.out)
	}
	return train.Run(ctx, cmd.Plan, c.out)
}

type puzzlesCommand struct {
	Game  game.Kind `default:"paper-soccer" enum:"paper-soccer,quoridor" help:"paper-soccer or quoridor."`
	Count int       `default:"365" help:"How many."`
	Seed  uint64    `default:"1" help:"Seed of the games that they come from."`
}

func (cmd puzzlesCommand) Run(ctx context.Context, c *console) error {
	if cmd.Game == quoridor.Kind {
		return quoridorcoach.Compose(ctx, c.out, cmd.Count, cmd.Seed)
	}
	return coach.Compose(ctx, c.out, cmd.Count, cmd.Seed)
}
