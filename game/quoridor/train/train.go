// Package train teaches the Quoridor network by self-play, from nothing.
package train

import (
	"context"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"kickabout/game/internal/learn"
	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/engine"
)

// Run trains until the schedule's last round and reports each round to progress.
func Run(ctx context.Context, schedule learn.Schedule, progress io.Writer) error {
	return learn.Run(ctx, schedule, learn.Subject[[]sample]{
		Name: "quoridor", Shape: learn.Shape{Size: engine.Size, Spread: 0.02}, Join: join, Teach: new(teacher).teach,
		Play: func(net *nnue.Weights, random *rand.Rand) *[]sample {
			return new(selfPlay(net, schedule.Evaluations, random))
		},
	}, progress)
}

func join(games []*[]sample) (*[]sample, int) {
	var all []sample
	for _, game := range games {
		all = append(all, *game...)
	}
	return &all, len(all)
}

type teacher struct {
	sight  engine.Sight
	sample *sample
}

func (t *teacher) teach(m *learn.Model, from *[]sample, random *rand.Rand) float32 {
	t.sample = &(*from)[random.IntN(len(*from))]
	b, chance := t.sample.Key.Board(), (1+t.sample.Worth)/2
	t.sight.Look(&b, random.IntN(2))
	if t.sample.Shares[0] == 0 {
		return m.Learn(t.sight.Features, chance, nil) - chance
	}
	return m.Learn(t.sight.Features, chance, t.criticise) - chance
}

// policyWeight keeps the policy's larger gradients from crowding the value out of the first layer.
const policyWeight = 0.3

// criticise gives the gradient of the cross-entropy between the policy and the search's visits.
func (t *teacher) criticise(outputs, gradient []float32) {
	var store [256]float32
	odds, total := store[:len(t.sight.Options)], float32(0)
	for i, o := range t.sight.Options {
		odds[i] = outputs[o.Outputs[0]] + outputs[o.Outputs[1]] + outputs[o.Outputs[2]]
	}
	likeliest := slices.Max(odds)
	for i := range odds {
		odds[i] = float32(math.Exp(float64(odds[i] - likeliest)))
		total += odds[i]
	}
	var wanted [256]float32
	for i, move := range t.sample.Moves {
		wanted[move] += t.sample.Shares[i]
	}
	for i, o := range t.sight.Options {
		for _, output := range o.Outputs {
			gradient[output] += policyWeight * (odds[i]/total - wanted[o.Move])
		}
	}
}
