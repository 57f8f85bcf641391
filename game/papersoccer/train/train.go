// Package train teaches the paper soccer network by self-play, from nothing.
package train

import (
	"context"
	"io"
	"math/rand/v2"

	"kickabout/game/internal/learn"
	"kickabout/game/internal/nnue"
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
	Search      string        `default:"broad" enum:"broad,long,deep,selective" help:"Search, by rising trust in the network: ${enum}."`
	Hurry       int           `help:"Play half to all of this many first turns at an eighth of the evaluations."`
	Window      int           `default:"4" help:"Learn from the games of this many rounds."`
	Batches     int           `default:"200" help:"Batches of 2,048 positions a round."`
	Rate        float64       `default:"0.001" help:"Learning rate."`
	Settle      float64       `default:"0.3" help:"The weights that play are averaged over about this many rounds."`
}

// Schedule returns the part of the plan that any game has.
func (plan Plan) Schedule() learn.Schedule {
	return learn.Schedule{
		Dir: plan.Dir, From: plan.From, Seed: plan.Seed, Width: plan.Width, Rounds: plan.Rounds, Games: plan.Games,
		Evaluations: plan.Evaluations, Window: plan.Window, Batches: plan.Batches, Rate: plan.Rate, Settle: plan.Settle,
	}
}

// Run trains until the plan's last round and reports each round to progress.
func Run(ctx context.Context, plan Plan, progress io.Writer) error {
	t := &teacher{plan: plan, layout: network.NewLayout(plan.Variant.Pitch())}
	subject := learn.Subject[samples]{Name: plan.Variant.String(), Shape: t.shape(), Play: t.play, Join: join, Teach: t.teach}
	return learn.Run(ctx, plan.Schedule(), subject, progress)
}

type teacher struct {
	plan     Plan
	layout   *network.Layout
	features []network.Feature
	rows     []nnue.Feature
}

// shape makes a point's weights the sum of three rows: for its distance, for its free lines, and for the pair.
func (t *teacher) shape() learn.Shape {
	const rowsEach = pitch.Rings + network.FreeCounts
	shape := learn.Shape{Size: nnue.Size{Inputs: t.layout.Inputs}, SharedRows: t.layout.Points * rowsEach}
	for input := range t.layout.Points * network.PointStates {
		base, state := input/network.PointStates*rowsEach, input%network.PointStates
		distance, free := base+state/network.FreeCounts, base+pitch.Rings+state%network.FreeCounts
		shape.Shares = append(shape.Shares, [2]int{input, distance}, [2]int{input, free})
	}
	return shape
}

func (t *teacher) play(w *nnue.Weights, random *rand.Rand) *samples {
	net := &network.Network{Layout: t.layout, Width: w.Width, First: w.First, Second: w.Second, Head: network.Head(w.Head)}
	return selfPlay(net, t.plan, random)
}

func join(games []*samples) (*samples, int) {
	all := &samples{}
	for _, game := range games {
		for i, chance := range game.Chances {
			all.add(game.history(i), nil, float64(chance))
		}
	}
	return all, len(all.Ends)
}

func (t *teacher) teach(m *learn.Model, from *samples, random *rand.Rand) float32 {
	i, mirror := random.IntN(len(from.Ends)), random.IntN(2) == 0
	p := t.plan.Variant.Pitch().Start(pitch.Up)
	for _, d := range from.history(i) {
		if mirror {
			d = d.Mirrored()
		}
		p.Step(d)
	}
	t.features, t.rows = t.layout.Features(&p, t.features[:0]), t.rows[:0]
	for _, f := range t.features {
		t.rows = append(t.rows, nnue.Feature(f))
	}
	return m.Learn(t.rows, from.Chances[i], nil) - from.Chances[i]
}
