// Package learn trains a network by self-play: rounds of games, each learnt from while the next is played.
package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/game/internal/nnue"
)

// Schedule is one stage of training. Running another on the same folder continues it. The tags are flags of kickabout train.
type Schedule struct {
	Dir         string  `arg:"" help:"Folder for the checkpoint and the weights; a run resumes from it."`
	From        string  `help:"Weights for the same size of pitch, which a new run starts from."`
	Seed        uint64  `default:"1" help:"Seed of all randomness."`
	Width       int     `default:"128" help:"Neurons in the first layer."`
	Rounds      int     `default:"30" help:"Stop after this round."`
	Games       int     `default:"400" help:"Self-play games a round."`
	Evaluations int     `default:"600" help:"Evaluations a turn in self-play."`
	Window      int     `default:"4" help:"Learn from the games of this many rounds."`
	Batches     int     `default:"200" help:"Batches of 2,048 positions a round."`
	Rate        float64 `default:"0.001" help:"Learning rate."`
	Settle      float64 `default:"0.3" help:"The weights that play are averaged over about this many rounds."`
}

// Subject is what is particular to a game. S holds labelled positions, and is stored with gob.
type Subject[S any] struct {
	Name  string
	Shape Shape
	// Play plays one game. Many run at once.
	Play func(*nnue.Weights, *rand.Rand) *S
	Join func([]*S) (all *S, positions int)
	// Teach has the model learn one position, and returns by how much it missed the label.
	Teach func(*Model, *S, *rand.Rand) float32
}

type run[S any] struct {
	Schedule
	Subject[S]
	*checkpoint
	kept []*S
}

const (
	batchSize   = 2048
	warmUp      = 50 // batches over which the learning rate rises
	settleEvery = 5  // batches between updates of the average
)

// Run trains until the schedule's last round and reports each round to progress.
func Run[S any](ctx context.Context, schedule Schedule, subject Subject[S], progress io.Writer) error {
	r := &run[S]{Schedule: schedule, Subject: subject}
	if min(r.Games, r.Evaluations, r.Window, r.Batches) < 1 || r.Settle <= 0 {
		return errors.New("games, evaluations, window, batches and settle must each be above 0")
	}
	if err := r.resume(); err != nil {
		return err
	}
	for r.Round < r.Rounds {
		began := time.Now()
		r.Round++
		player, err := r.Model.quantise()
		if err != nil {
			return err
		}
		// Learning runs beside the next games, which use the weights from before it.
		miss := make(chan float64)
		go func() { miss <- r.learn(ctx) }()
		games, err := r.playRound(ctx, player)
		meanMiss := <-miss
		if err = cmp.Or(err, ctx.Err()); err != nil { // a round that is half learnt is not saved
			return fmt.Errorf("stopped in round %d; run it again to resume: %w", r.Round, err)
		}
		fresh, positions := r.Join(games)
		if err := r.save(fresh); err != nil {
			return err
		}
		_, _ = fmt.Fprintf(progress, "round %d of %d: %d new positions, error %.4f, %.1f s\n",
			r.Round, r.Rounds, positions, meanMiss, time.Since(began).Seconds())
	}
	return nil
}

// playRound seeds each game by itself, so the number of cores changes nothing.
func (r *run[S]) playRound(ctx context.Context, player *nnue.Weights) ([]*S, error) {
	games := make([]*S, r.Games)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range games {
		group.Go(func() error {
			if ctx.Err() == nil {
				games[i] = r.Play(player, rand.New(rand.NewPCG(r.Seed, uint64(r.Round)<<32|uint64(i+1))))
			}
			return ctx.Err()
		})
	}
	return games, group.Wait()
}

// learn fits the model to the rounds that are kept, and returns the root mean square error.
func (r *run[S]) learn(ctx context.Context) float64 {
	if len(r.kept) == 0 {
		return 0
	}
	random := rand.New(rand.NewPCG(r.Seed, uint64(r.Round)<<32))
	var squares float64
	for range r.Batches {
		if ctx.Err() != nil {
			return 0
		}
		for range batchSize {
			miss := float64(r.Teach(r.Model, r.kept[random.IntN(len(r.kept))], random))
			squares += miss * miss
		}
		r.Steps++
		r.Model.step(float32(r.Rate * min(float64(r.Steps)/warmUp, 1)))
		if r.Steps%settleEvery == 0 {
			r.Model.settle(float32(min(settleEvery/(r.Settle*float64(r.Batches)), 1)))
		}
	}
	return math.Sqrt(squares / float64(r.Batches*batchSize))
}
