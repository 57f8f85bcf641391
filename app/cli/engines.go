package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"kickabout/app/games"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/papersoccer/train"
	"kickabout/game/quoridor"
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
	answer, err := cmd.answerer()
	if err != nil {
		return err
	}
	done := make(chan error, 1)
	// A read from a terminal cannot be interrupted, so this goroutine ends with the process.
	go func() { done <- lineprocess.Serve(c.in, c.out, answer) }()
	select {
	case err = <-done:
	case <-ctx.Done():
	}
	return err
}

func (cmd engineCommand) answerer() (lineprocess.Answerer, error) {
	paper := papersoccer.New()
	rules, err := game.Library{paper, quoridor.Rules{}}.Find(cmd.Game)
	if err != nil {
		return nil, err
	}
	level, err := anyLevel(rules, cmd.Level)
	if err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(rand.Uint64(), 0))
	budget := game.Budget{Random: random, Helpers: max(int(cmd.Cores)-1, 0), Spare: func() bool { return true }}
	if rules != paper {
		return answerByMoves(rules, level, budget), nil
	}
	told := game.Options{"size": cmp.Or(os.Getenv("KICKABOUT_SIZE"), "standard"), "rules": cmp.Or(os.Getenv("KICKABOUT_RULES"), "standard")}
	options, err := paper.Spec().Complete(told)
	if err != nil {
		return nil, err
	}
	field := paper.Start(game.Setup{Options: options}).(*papersoccer.State).Rally.Pitch
	if cmd.Variant != nil {
		field = cmd.Variant.Pitch()
	}
	return answerBySteps(field, func(p *pitch.Position, limit time.Duration) pitch.Steps {
		budget.Time = limit
		return paper.Choose(p, level, budget).Turn
	}), nil
}

var errGameOver = errors.New("the game is over")

// answerBySteps is for paper soccer, whose history and turns are digits.
func answerBySteps(field *pitch.Pitch, play func(*pitch.Position, time.Duration) pitch.Steps) lineprocess.Answerer {
	return func(words []string, limit time.Duration) (string, error) {
		history, err := pitch.ParseDigits(strings.Join(words, ""))
		if err != nil {
			return "", err
		}
		p, err := field.Replay(history)
		if err != nil || p.Ending != pitch.Running {
			return "", cmp.Or(err, errGameOver)
		}
		return play(&p, limit).String(), nil
	}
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
			return "", errGameOver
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
		return quoridortrain.Run(ctx, cmd.Schedule, c.out)
	}
	return train.Run(ctx, cmd.Plan, c.out)
}

type puzzlesCommand struct {
	Game  game.Kind `default:"paper-soccer" enum:"paper-soccer,quoridor" help:"paper-soccer or quoridor."`
	Count int       `default:"365" help:"How many. None is related to one of the book's."`
	Seed  uint64    `default:"1" help:"Seed of the games that they come from."`
}

func (cmd puzzlesCommand) Run(ctx context.Context, c *console) error {
	return games.All().Books()[cmd.Game].Compose(ctx, c.out, cmd.Count, cmd.Seed)
}
