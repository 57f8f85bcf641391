package learn

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTheKernelsRoundAsThePortableCodeDoes(t *testing.T) {
	const rows = 20
	random := rand.New(rand.NewPCG(1, 1))
	for width := 32; width <= 256; width += 32 {
		terms := make([]term, width/32-1)
		for i := range terms {
			terms[i] = term{random.Uint32N(rows), random.Float32()}
		}
		vector, matrix := newTensor(width, 1, random).Weights, newTensor(rows*width, 1, random).Weights
		wantVector, wantMatrix := slices.Clone(vector), slices.Clone(matrix)
		gather(vector, matrix, terms)
		scatter(vector, matrix, terms)
		gatherPortable(wantVector, wantMatrix, terms)
		scatterPortable(wantVector, wantMatrix, terms)
		if !slices.Equal(vector, wantVector) || !slices.Equal(matrix, wantMatrix) {
			t.Errorf("they differ at a width of %d", width)
		}
	}
}
