package network

import (
	"sync"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// Network maps a position to the log-odds that its mover wins. It is read-only and may be shared.
type Network struct {
	nnue.Weights
	Layout *Layout
}

// File names the weights of a variant. The large pitch has the standard one's.
func File(v pitch.Variant) string {
	if v.Size == pitch.Large {
		v.Size = pitch.Standard
	}
	return "paper-soccer/" + v.String() + ".net"
}

// Embedded returns the shipped network of a variant.
func Embedded(v pitch.Variant) *Network { return embedded[v]() }

var embedded = func() map[pitch.Variant]func() *Network {
	loaders := map[pitch.Variant]func() *Network{}
	for _, v := range pitch.Variants {
		loaders[v] = sync.OnceValue(func() *Network {
			if v.Size == pitch.Large { // its games are too long to learn from as well
				standard := pitch.Variant{Size: pitch.Standard, Schoolyard: v.Schoolyard}
				return loaders[standard]().Stretch(standard.Pitch(), v.Pitch())
			}
			layout := NewLayout(v.Pitch())
			return &Network{*nnue.Shipped(layout.Size, File(v)), layout}
		})
	}
	return loaders
}()

// Evaluator runs a network for one goroutine. It keeps the first layer's sums
// of the last position, and updates only the inputs that differ.
type Evaluator struct {
	Network *Network
	inputs  [2]inputs
	sums    [2][nnue.MaxWidth]int16
	changes changes
}

// NewEvaluator returns an evaluator for n.
func NewEvaluator(n *Network) *Evaluator {
	e := &Evaluator{Network: n}
	for side := range e.sums {
		e.inputs[side] = n.Layout.blank(pitch.Side(side))
		copy(e.sums[side][:], n.First[n.Layout.Inputs*n.Width:])
	}
	return e
}

// Evaluate returns the log-odds, times nnue.One, that the mover of p wins.
func (e *Evaluator) Evaluate(p *pitch.Position, reach *pitch.Reach) int {
	n, c := e.Network, &e.changes
	sums := e.sums[p.Mover&1][:n.Width]
	n.Layout.update(&e.inputs[p.Mover&1], p, reach, c)
	nnue.Accumulate(sums, n.First, c.on[:c.ons], c.off[:c.offs])
	return nnue.Value(sums, n.Second, &n.Head)
}
