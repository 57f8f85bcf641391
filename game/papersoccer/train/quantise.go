package train

import (
	"math"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

// quantise returns the integer network that plays.
func (m *model) quantise(g *pitch.Pitch) (*network.Network, error) {
	n, err := network.New(g, m.Width)
	if err != nil {
		return nil, err
	}
	scaled := func(w float32, scale float64) int32 { return int32(math.Round(float64(w) * scale)) }
	first, second, secondBias, output := m.Settled[0], m.Settled[1], m.Settled[2], m.Settled[3]
	for i, w := range first {
		n.First[i] = int16(scaled(w, network.One))
	}
	for i, w := range second {
		n.Second[paired(i)] = int16(scaled(w, network.DenseScale))
	}
	for k := range hidden {
		// Half a unit more, so that the truncating shift rounds.
		n.Head.SecondBias[k] = scaled(secondBias[k], network.One*network.DenseScale) + network.DenseScale/2
		n.Head.Output[k] = scaled(output[k], network.DenseScale)
	}
	n.Head.OutputBias = scaled(output[hidden], network.One*network.DenseScale)
	return n, nil
}

// adopt is the reverse of quantise.
func (m *model) adopt(n *network.Network) {
	clear(m.Shared.Weights)
	for i, w := range n.First {
		m.First.Weights[i] = float32(w) / network.One
	}
	for i := range m.Second.Weights {
		m.Second.Weights[i] = float32(n.Second[paired(i)]) / network.DenseScale
	}
	for k := range hidden {
		m.SecondBias.Weights[k] = float32(n.Head.SecondBias[k]-network.DenseScale/2) / (network.One * network.DenseScale)
		m.Output.Weights[k] = float32(n.Head.Output[k]) / network.DenseScale
	}
	m.Output.Weights[hidden] = float32(n.Head.OutputBias) / (network.One * network.DenseScale)
}

// paired is where the network keeps the model's i-th weight of the second layer.
func paired(i int) int {
	input, neuron := i/hidden, i%hidden
	return input/2*2*hidden + 2*neuron + input%2
}
