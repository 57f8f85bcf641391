package learn

import (
	"math"

	"kickabout/game/internal/nnue"
)

// quantise rounds the averaged weights to the engines' integer network.
func (m *Model) quantise() (*nnue.Weights, error) {
	n, err := nnue.New(m.shape.Size, m.Width)
	if err != nil {
		return nil, err
	}
	scaled := func(w float32, scale float64) int32 { return int32(math.Round(float64(w) * scale)) }
	first, second, secondBias, output := m.Settled[0], m.Settled[1], m.Settled[2], m.Settled[3]
	for i, w := range first {
		n.First[i] = int16(scaled(w, nnue.One))
	}
	for i, w := range second {
		n.Second[paired(i)] = int16(scaled(w, nnue.DenseScale))
	}
	for k := range hidden {
		// Half a unit more, so that the truncating shift rounds.
		n.Head.SecondBias[k] = scaled(secondBias[k], nnue.One*nnue.DenseScale) + nnue.DenseScale/2
		n.Head.Output[k] = scaled(output[k], nnue.DenseScale)
	}
	n.Head.OutputBias = scaled(output[hidden], nnue.One*nnue.DenseScale)
	for i, w := range m.SettledPolicy[0] {
		n.PolicyRows[m.blocked(i)] = int16(scaled(w, nnue.DenseScale))
	}
	for k, w := range m.SettledPolicy[1] {
		n.PolicyBias[k] = scaled(w, nnue.One*nnue.DenseScale)
	}
	return n, nil
}

// adopt is the reverse of quantise.
func (m *Model) adopt(n *nnue.Weights) {
	clear(m.Shared.Weights)
	for i, w := range n.First {
		m.First.Weights[i] = float32(w) / nnue.One
	}
	for i := range m.Second.Weights {
		m.Second.Weights[i] = float32(n.Second[paired(i)]) / nnue.DenseScale
	}
	for k := range hidden {
		m.SecondBias.Weights[k] = float32(n.Head.SecondBias[k]-nnue.DenseScale/2) / (nnue.One * nnue.DenseScale)
		m.Output.Weights[k] = float32(n.Head.Output[k]) / nnue.DenseScale
	}
	m.Output.Weights[hidden] = float32(n.Head.OutputBias) / (nnue.One * nnue.DenseScale)
	for i := range m.Policy.Weights {
		m.Policy.Weights[i] = float32(n.PolicyRows[m.blocked(i)]) / nnue.DenseScale
	}
	for k, w := range n.PolicyBias {
		m.PolicyBias.Weights[k] = float32(w) / (nnue.One * nnue.DenseScale)
	}
}

// paired is where the network keeps the model's i-th weight of the second layer.
func paired(i int) int {
	input, neuron := i/hidden, i%hidden
	return input/2*2*hidden + 2*neuron + input%2
}

// blocked is where the network keeps the model's i-th weight of the policy.
func (m *Model) blocked(i int) int {
	outputs := len(m.PolicyBias.Weights)
	input, output := i/outputs, i%outputs
	return output/hidden*hidden*m.Width + paired(input*hidden+output%hidden)
}
