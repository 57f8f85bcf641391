package learn

import (
	"math"
	"math/rand/v2"
)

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
