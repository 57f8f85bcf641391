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

// Plan is one stage of training, with the settings that only paper soccer has.
type Plan struct {
	learn.Schedule
	Variant pitch.Variant `default:"standard" help:"small, standard or large, with -schoolyard for those rules."`
	Search  string        `default:"broad" enum:"broad,long,deep,selective" help:"Search, by rising trust in the network: ${enum}."`
	Hurry   int           `help:"Play half to all of this many first turns at an eighth of the evaluations."`
}

// Run trains until the plan's last round and reports each round to progress.
func Run(ctx context.Context, plan Plan, progress io.Writer) error {
	t := &teacher{plan: plan, layout: network.NewLayout(plan.Variant.Pitch())}
	subject := learn.Subject[samples]{Name: plan.Variant.String(), Shape: t.shape(), Play: t.play, Join: join, Teach: t.teach}
	return learn.Run(ctx, plan.Schedule, subject, progress)
}

type teacher struct {
	plan     Plan
	layout   *network.Layout
	features []nnue.Feature
}

// shape makes a point's weights the sum of three rows: for its distance, for its free lines, and for the pair.
func (t *teacher) shape() learn.Shape {
	const rowsEach = pitch.Rings + network.FreeCounts
	shape := learn.Shape{Size: t.layout.Size, SharedRows: t.layout.Points * rowsEach}
	for input := range t.layout.Points * network.PointStates {
		base, state := input/network.PointStates*rowsEach, input%network.PointStates
		distance, free := base+state/network.FreeCounts, base+pitch.Rings+state%network.FreeCounts
		shape.Shares = append(shape.Shares, [2]int{input, distance}, [2]int{input, free})
	}
	return shape
}

func (t *teacher) play(w *nnue.Weights, random *rand.Rand) *samples {
	return selfPlay(&network.Network{Weights: *w, Layout: t.layout}, t.plan, random)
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
	t.features = t.layout.Features(&p, t.features[:0])
	return m.Learn(t.features, from.Chances[i], nil) - from.Chances[i]
}
