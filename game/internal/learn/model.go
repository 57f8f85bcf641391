package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"kickabout/game/internal/nnue"
)

const hidden = nnue.Hidden

// Shape is a game's network.
type Shape struct {
	nnue.Size
	// Shares pairs an input with one of SharedRows that is added to its own. Rare inputs then learn from common ones.
	Shares     [][2]int
	SharedRows int
	// Spread is the standard deviation of the first layer's initial weights.
	Spread float64
}

// Model is the network in floating point.
type Model struct {
	Width                                                         int
	First, Shared, Second, SecondBias, Output, Policy, PolicyBias tensor
	// Settled is a moving average of the weights. It is what gets exported, being steadier than any one step.
	Settled       [4][]float32
	SettledPolicy [2][]float32

	shape                        Shape
	folded                       []float32 // First with Shared added in
	transposed, transposedPolicy []float32 // by neuron, and by output
	outputs, outputsBack         []float32
	inputs, active, missed       []term // of one sample: its inputs, the first layer's neurons that are on, and a later layer's errors
}

func newModel(shape Shape, width int, random *rand.Rand) *Model {
	m := &Model{
		Width:      width,
		First:      newTensor((shape.Inputs+1)*width, shape.Spread, random),
		Shared:     newTensor(shape.SharedRows*width, 0.012, random),
		Second:     newTensor(width*hidden, 1/math.Sqrt(float64(width)), random),
		SecondBias: newTensor(hidden, 0, random),
		Output:     newTensor(hidden+1, 0.1, random),
		Policy:     newTensor(width*shape.Outputs, 0, random),
		PolicyBias: newTensor(shape.Outputs, 0, random),
	}
	for i := range width {
		m.First.Weights[shape.Inputs*width+i] = 0.25
	}
	for k := range hidden {
		m.SecondBias.Weights[k] = 0.4
	}
	return m
}

func (m *Model) tensors() []*tensor {
	return []*tensor{&m.First, &m.Shared, &m.Second, &m.SecondBias, &m.Output, &m.Policy, &m.PolicyBias}
}

// prepare makes the working memory that a checkpoint does not hold.
func (m *Model) prepare(shape Shape) {
	m.shape, m.folded, m.transposed = shape, make([]float32, len(m.First.Weights)), make([]float32, m.Width*hidden)
	m.transposedPolicy = make([]float32, len(m.Policy.Weights))
	m.outputs, m.outputsBack = make([]float32, shape.Outputs), make([]float32, shape.Outputs)
	for _, t := range m.tensors() {
		t.gradient = make([]float32, len(t.Weights))
	}
	m.fold()
	for settled, layer := range m.layers {
		if *settled == nil {
			*settled = slices.Clone(layer)
		}
	}
}

// layers yields each exported layer's moving average and its current weights.
func (m *Model) layers(yield func(settled *[]float32, layer []float32) bool) {
	averages := []*[]float32{&m.Settled[0], &m.Settled[1], &m.Settled[2], &m.Settled[3], &m.SettledPolicy[0], &m.SettledPolicy[1]}
	layers := [][]float32{m.folded, m.Second.Weights, m.SecondBias.Weights, m.Output.Weights, m.Policy.Weights, m.PolicyBias.Weights}
	for i, layer := range layers {
		if !yield(averages[i], layer) {
			return
		}
	}
}

// settle moves the average by share toward the present weights.
func (m *Model) settle(share float32) {
	for settled, layer := range m.layers {
		for j, w := range layer {
			(*settled)[j] += float32(share * (w - (*settled)[j]))
		}
	}
}

func (m *Model) row(of []float32, i int) []float32 { return of[i*m.Width:][:m.Width] }

func (m *Model) fold() {
	copy(m.folded, m.First.Weights)
	for _, share := range m.shape.Shares {
		add(m.row(m.folded, share[0]), m.row(m.Shared.Weights, share[1]))
	}
	for i, w := range m.Second.Weights {
		m.transposed[i%hidden*m.Width+i/hidden] = w
	}
	for i, w := range m.Policy.Weights {
		m.transposedPolicy[i%m.shape.Outputs*m.Width+i/m.shape.Outputs] = w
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

// Critic gives the gradient of a policy's outputs, which starts as zeros.
type Critic func(outputs, gradient []float32)

// Learn adds one sample's cross-entropy gradient and returns the prediction. Critic is nil without a policy.
func (m *Model) Learn(features []nnue.Feature, chance float32, critic Critic) float32 {
	var firstStore, backStore [nnue.MaxWidth]float32
	first, back := firstStore[:m.Width], backStore[:m.Width]
	m.inputs = append(m.inputs[:0], term{uint32(m.shape.Inputs), 1}) // the bias
	for _, f := range features {
		m.inputs = append(m.inputs, term{uint32(f), 1})
	}
	gather(first, m.folded, m.inputs)
	m.active = m.active[:0]
	for i, a := range first {
		if a > 0 {
			m.active = append(m.active, term{uint32(i), min(a, 1)})
		}
	}
	var second, secondBack [hidden]float32
	copy(second[:], m.SecondBias.Weights)
	gather(second[:], m.Second.Weights, m.active)
	logOdds := m.Output.Weights[hidden]
	for k, a := range second {
		logOdds += clip(a) * m.Output.Weights[k]
	}
	predicted := float32(1 / (1 + math.Exp(-float64(logOdds))))

	miss := predicted - chance
	m.Output.gradient[hidden] += miss
	m.missed = m.missed[:0]
	for k, a := range second {
		m.Output.gradient[k] += miss * clip(a)
		secondBack[k] = miss * m.Output.Weights[k]
		secondBack[k] *= slope(a, secondBack[k])
		if a > 0 && a < 1 {
			m.missed = append(m.missed, term{uint32(k), secondBack[k]})
		}
	}
	gather(back, m.transposed, m.missed)
	add(m.SecondBias.gradient, secondBack[:])
	if critic != nil {
		m.learnPolicy(back, critic)
	}
	scatter(secondBack[:], m.Second.gradient, m.active)
	for i, a := range first {
		back[i] *= slope(a, back[i])
	}
	scatter(back, m.First.gradient, m.inputs)
	return predicted
}

func (m *Model) learnPolicy(back []float32, critic Critic) {
	const negligible = 2e-4
	copy(m.outputs, m.PolicyBias.Weights)
	gather(m.outputs, m.Policy.Weights, m.active)
	clear(m.outputsBack)
	critic(m.outputs, m.outputsBack)
	add(m.PolicyBias.gradient, m.outputsBack)
	scatter(m.outputsBack, m.Policy.gradient, m.active)
	m.missed = m.missed[:0]
	for k, gradient := range m.outputsBack {
		if gradient > negligible || gradient < -negligible {
			m.missed = append(m.missed, term{uint32(k), gradient})
		}
	}
	gather(back, m.transposedPolicy, m.missed)
}

// step applies the gradients of a batch.
func (m *Model) step(rate float32) {
	for _, share := range m.shape.Shares {
		add(m.row(m.Shared.gradient, share[1]), m.row(m.First.gradient, share[0]))
	}
	// Up to 300 rows add up in each first-layer neuron, so each must move gently.
	m.First.step(rate/4, 0.1)
	m.Shared.step(rate/8, 0.05)
	m.Second.step(rate, 0.01)
	m.SecondBias.step(rate, 0)
	m.Output.step(3*rate, 0)
	m.Policy.step(rate, 0.01)
	m.PolicyBias.step(3*rate, 0)
	m.fold()
}
