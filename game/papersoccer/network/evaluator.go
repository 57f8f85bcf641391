package network

import (
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// Evaluator runs a network for one goroutine. It keeps the first layer's sums
// of the last position, and updates only the inputs that differ.
type Evaluator struct {
	Network *Network
	inputs  [2]inputs
	sums    [2][MaxWidth]int16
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

// Evaluate returns the log-odds, times One, that the mover of p wins.
func (e *Evaluator) Evaluate(p *pitch.Position, reach *pitch.Reach) int {
	n, c := e.Network, &e.changes
	sums := e.sums[p.Mover&1][:n.Width]
	n.Layout.update(&e.inputs[p.Mover&1], p, reach, c)
	nnue.Accumulate(sums, n.First, c.on[:c.ons], c.off[:c.offs])
	return nnue.Value(sums, n.Second, (*nnue.Head)(&n.Head))
}
