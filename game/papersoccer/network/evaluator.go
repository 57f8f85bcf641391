package network

import "kickabout/game/papersoccer/pitch"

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
		copy(e.sums[side][:], n.First[n.Layout.Inputs*n.Width:])
	}
	return e
}

// Evaluate returns the log-odds, times One, that the mover of p wins.
func (e *Evaluator) Evaluate(p *pitch.Position, reach *pitch.Reach) int {
	n, c := e.Network, &e.changes
	sums := e.sums[p.Mover&1][:n.Width]
	n.Layout.update(&e.inputs[p.Mover&1], p, reach, c)
	accumulate(sums, n.First, c.on[:c.ons], c.off[:c.offs])
	return int(forward(sums, n.Second, &n.Head)+n.Head.OutputBias) / DenseScale
}

// accumulatePortable adds the rows of on and subtracts those of off.
func accumulatePortable(sums, weights []int16, on, off []Feature) {
	for _, f := range on {
		for i, w := range weights[int(f)*len(sums):][:len(sums)] {
			sums[i] += w
		}
	}
	for _, f := range off {
		for i, w := range weights[int(f)*len(sums):][:len(sums)] {
			sums[i] -= w
		}
	}
}

// forwardPortable runs the layers after the first.
func forwardPortable(sums, second []int16, head *Head) (out int32) {
	hidden := head.SecondBias
	for i := 0; i < len(sums); i += 2 {
		a, b := int32(min(max(sums[i], 0), One)), int32(min(max(sums[i+1], 0), One))
		if a|b == 0 {
			continue
		}
		row := (*[2 * Hidden]int16)(second[i*Hidden:])
		for k := range hidden {
			hidden[k] += a*int32(row[2*k]) + b*int32(row[2*k+1])
		}
	}
	for k, sum := range hidden {
		out += min(max(sum/DenseScale, 0), One) * head.Output[k]
	}
	return out
}
