// Package train teaches the paper soccer network by self-play, from nothing.
package train

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// Plan is one stage of training. Running another plan on the same folder continues it.
type Plan struct {
	Dir         string        `arg:"" help:"Folder for the checkpoint and the weights; a run resumes from it."`
	Variant     pitch.Variant `default:"standard" help:"small, standard or large, with -schoolyard for those rules."`
	From        string        `help:"Weights for the same size of pitch, which a new run starts from."`
	Seed        uint64        `default:"1" help:"Seed of all randomness."`
	Width       int           `default:"128" help:"Neurons in the first layer."`
	Rounds      int           `default:"30" help:"Stop after this round."`
	Games       int           `default:"400" help:"Self-play games a round."`
	Evaluations int           `default:"600" help:"Evaluations a turn in self-play."`
	Search      string        `default:"broad" enum:"broad,long,deep" help:"Search: broad, long or deep, by trust in the network."`
	Window      int           `default:"4" help:"Learn from the games of this many rounds."`
	Batches     int           `default:"200" help:"Batches of 2,048 positions a round."`
	Rate        float64       `default:"0.001" help:"Learning rate."`
	Settle      float64       `default:"0.3" help:"The weights that play are averaged over about this many rounds."`
}

const (
	batchSize   = 2048
	warmUp      = 50 // batches over which the learning rate rises
	settleEvery = 5  // batches between updates of the average
)

// Run trains until the plan's last round and reports each round to progress.
func Run(ctx context.Context, plan Plan, progress io.Writer) error {
	if min(plan.Games, plan.Evaluations, plan.Window, plan.Batches) < 1 || plan.Settle <= 0 {
		return errors.New("games, evaluations, window, batches and settle must each be above 0")
	}
	g := plan.Variant.Pitch()
	state, err := resume(plan)
	if err != nil {
		return err
	}
	for state.Round < plan.Rounds {
		began := time.Now()
		state.Round++
		player, err := state.Model.quantise(g)
		if err != nil {
			return err
		}
		// Learning runs beside the next games, which use the weights from before it.
		miss := make(chan float64)
		go func() { miss <- state.learn(plan) }()
		fresh, err := playRound(ctx, plan, player, state.Round)
		meanMiss := <-miss
		if err != nil {
			return fmt.Errorf("stopped in round %d; run it again to resume: %w", state.Round, err)
		}
		if err := state.save(plan, fresh); err != nil {
			return err
		}
		_, _ = fmt.Fprintf(progress, "round %d of %d: %d new positions, error %.4f, %.1f s\n",
			state.Round, plan.Rounds, len(fresh.Ends), meanMiss, time.Since(began).Seconds())
	}
	return nil
}

// playRound seeds each game by itself, so the number of cores changes nothing.
func playRound(ctx context.Context, plan Plan, player *network.Network, round int) (*samples, error) {
	games := make([]*samples, plan.Games)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		group.Go(func() error {
			if ctx.Err() == nil {
				games[i] = selfPlay(player, plan, rand.New(rand.NewPCG(plan.Seed, uint64(round)<<32|uint64(i+1))))
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	all := &samples{}
	for _, game := range games {
		for i, chance := range game.Chances {
			all.add(game.history(i), nil, float64(chance))
		}
	}
	return all, nil
}

// learn fits the model to the window and returns the root mean square error.
func (c *checkpoint) learn(plan Plan) float64 {
	if len(c.window) == 0 {
		return 0
	}
	random := rand.New(rand.NewPCG(plan.Seed, uint64(c.Round)<<32))
	var features []network.Feature
	var squares float64
	for range plan.Batches {
		for range batchSize {
			from := c.window[random.IntN(len(c.window))]
			i, mirror := random.IntN(len(from.Ends)), random.IntN(2) == 0
			p := plan.Variant.Pitch().Start(pitch.Up)
			for _, d := range from.history(i) {
				if mirror {
					d = d.Mirrored()
				}
				p.Step(d)
			}
			features = c.Model.layout.Features(&p, features[:0])
			miss := float64(c.Model.learn(features, from.Chances[i]) - from.Chances[i])
			squares += miss * miss
		}
		c.Steps++
		c.Model.step(float32(plan.Rate * min(float64(c.Steps)/warmUp, 1)))
		if c.Steps%settleEvery == 0 {
			c.Model.settle(float32(min(settleEvery/(plan.Settle*float64(plan.Batches)), 1)))
		}
	}
	return math.Sqrt(squares / float64(plan.Batches*batchSize))
}
