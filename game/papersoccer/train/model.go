package train

import (
	"math"
	"math/rand/v2"
	"slices"

	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

const hidden = network.Hidden

// tensor is a block of weights with Adam's running moments.
type tensor struct {
	Weights, Mean, Variance []float32
	gradient                []float32
}

func newTensor(size int, spread float64, random *rand.Rand) tensor {
	t := tensor{Weights: make([]float32, size), Mean: make([]float32, size), Variance: make([]float32, size)}
	for i := range t.Weights {
		t.Weights[i] = float32(random.NormFloat64() * spread)
	}
	return t
}

// step is AdamW on the summed gradient, which it clears.
func (t *tensor) step(rate, decay float32) {
	mean, variance, weights := t.Mean[:len(t.gradient)], t.Variance[:len(t.gradient)], t.Weights[:len(t.gradient)]
	for i, g := range t.gradient {
		if g == 0 && variance[i] == 0 {
			continue
		}
		// The tiny terms keep idle moments from decaying into slow denormals.
		m, v := 0.9*mean[i]+0.1*g+1e-20, 0.995*variance[i]+0.005*g*g+1e-20
		mean[i], variance[i] = m, v
		weights[i] -= rate * (m/(float32(math.Sqrt(float64(v)))+1e-3) + decay*weights[i])
	}
	clear(t.gradient)
}

// model is the network in floating point. A point's weights are the sum of
// three rows: for its distance, for its free lines, and for the pair. Rare
// pairs then learn from common ones.
type model struct {
	Width                                     int
	First, Shared, Second, SecondBias, Output tensor
	// Settled is a running average of the layers that play. It is steadier than any one step.
	Settled [4][]float32

	layout     *network.Layout
	folded     []float32 // First with Shared added in
	transposed []float32 // Second, by neuron
}

const sharedRows = pitch.Rings + network.FreeCounts

func newModel(layout *network.Layout, width int, random *rand.Rand) *model {
	m := &model{
		Width:      width,
		First:      newTensor((layout.Inputs+1)*width, 0, random),
		Shared:     newTensor(layout.Points*sharedRows*width, 0.012, random),
		Second:     newTensor(width*hidden, 1/math.Sqrt(float64(width)), random),
		SecondBias: newTensor(hidden, 0, random),
		Output:     newTensor(hidden+1, 0.1, random),
	}
	for i := range width {
		m.First.Weights[layout.Inputs*width+i] = 0.25
	}
	for k := range hidden {
		m.SecondBias.Weights[k] = 0.4
	}
	return m
}

func (m *model) tensors() []*tensor {
	return []*tensor{&m.First, &m.Shared, &m.Second, &m.SecondBias, &m.Output}
}

// prepare makes the working memory that a checkpoint does not hold.
func (m *model) prepare(layout *network.Layout) {
	m.layout, m.folded, m.transposed = layout, make([]float32, len(m.First.Weights)), make([]float32, m.Width*hidden)
	for _, t := range m.tensors() {
		t.gradient = make([]float32, len(t.Weights))
	}
	m.fold()
	for i, layer := range m.layers() {
		if m.Settled[i] == nil {
			m.Settled[i] = slices.Clone(layer)
		}
	}
}

func (m *model) layers() [4][]float32 {
	return [4][]float32{m.folded, m.Second.Weights, m.SecondBias.Weights, m.Output.Weights}
}

// settle moves the average by share toward the present weights.
func (m *model) settle(share float32) {
	for i, layer := range m.layers() {
		for j, w := range layer {
			m.Settled[i][j] += float32(share * (w - m.Settled[i][j]))
		}
	}
}

func (m *model) row(of []float32, i int) []float32 { return of[i*m.Width:][:m.Width] }

// eachShared pairs each point input with its two shared rows.
func (m *model) eachShared(visit func(input, shared int)) {
	for input := range m.layout.Points * network.PointStates {
		base, state := input/network.PointStates*sharedRows, input%network.PointStates
		visit(input, base+state/network.FreeCounts)
		visit(input, base+pitch.Rings+state%network.FreeCounts)
	}
}

func (m *model) fold() {
	copy(m.folded, m.First.Weights)
	m.eachShared(func(input, shared int) { addScaled(m.row(m.folded, input), m.row(m.Shared.Weights, shared), 1) })
	for i, w := range m.Second.Weights {
		m.transposed[i%hidden*m.Width+i/hidden] = w
	}
}

func clip(x float32) float32 { return min(max(x, 0), 1) }

// slope is the derivative of clip, with a leak that lets a saturated neuron come back.
func slope(x, gradient float32) float32 {
	switch {
	case x > 0 && x < 1:
		return 1
	case x <= 0 == (gradient < 0):
		return 0.01
	}
	return 0
}

// learn adds one sample's cross-entropy gradient and returns the prediction.
func (m *model) learn(features []network.Feature, chance float32) float32 {
	var firstStore, backStore [network.MaxWidth]float32
	first, back := firstStore[:m.Width], backStore[:m.Width]
	copy(first, m.row(m.folded, m.layout.Inputs))
	for _, f := range features {
		addScaled(first, m.row(m.folded, int(f)), 1)
	}
	var second, secondBack [hidden]float32
	copy(second[:], m.SecondBias.Weights)
	for i, a := range first {
		if a > 0 {
			addScaled(second[:], m.Second.Weights[i*hidden:], min(a, 1))
		}
	}
	logOdds := m.Output.Weights[hidden]
	for k, a := range second {
		logOdds += clip(a) * m.Output.Weights[k]
	}
	predicted := float32(1 / (1 + math.Exp(-float64(logOdds))))

	miss := predicted - chance
	m.Output.gradient[hidden] += miss
	for k, a := range second {
		m.Output.gradient[k] += miss * clip(a)
		secondBack[k] = miss * m.Output.Weights[k]
		secondBack[k] *= slope(a, secondBack[k])
		if a > 0 && a < 1 {
			addScaled(back, m.row(m.transposed, k), secondBack[k])
		}
	}
	addScaled(m.SecondBias.gradient, secondBack[:], 1)
	for i, a := range first {
		if a > 0 {
			addScaled(m.Second.gradient[i*hidden:][:hidden], secondBack[:], min(a, 1))
		}
		back[i] *= slope(a, back[i])
	}
	addScaled(m.row(m.First.gradient, m.layout.Inputs), back, 1)
	for _, f := range features {
		addScaled(m.row(m.First.gradient, int(f)), back, 1)
	}
	return predicted
}

// step applies the gradients of a batch.
func (m *model) step(rate float32) {
	m.eachShared(func(input, shared int) {
		addScaled(m.row(m.Shared.gradient, shared), m.row(m.First.gradient, input), 1)
	})
	// Some 300 rows add up in each first-layer neuron, so each must move gently.
	m.First.step(rate/4, 0.1)
	m.Shared.step(rate/8, 0.05)
	m.Second.step(rate, 0.01)
	m.SecondBias.step(rate, 0)
	m.Output.step(3*rate, 0)
	m.fold()
}

// addScaledPortable adds scale × from to to. The conversion forbids a fused
// multiply-add, which would round differently from the assembly.
func addScaledPortable(to, from []float32, scale float32) {
	for i := range to {
		to[i] += float32(scale * from[i])
	}
}
