package nnue

import (
	"slices"
	"testing"

	"kickabout/e2e/fixture"
)

func TestTheAssemblyAgreesWithThePortableCode(t *testing.T) {
	random := fixture.Random(1)
	for width := 32; width <= MaxWidth; width += 32 {
		w, err := New(Size{Inputs: 20, Outputs: Hidden}, width)
		fixture.Must(t, err)
		for _, layer := range [][]int16{w.First, w.Second, w.PolicyRows} {
			for i := range layer {
				layer[i] = int16(random.IntN(401) - 200)
			}
		}
		for k := range Hidden {
			w.Head.SecondBias[k], w.Head.Output[k] = random.Int32N(1<<17), random.Int32N(2000)-1000
		}
		on, off := []Feature{0, 3, 7, 19}, []Feature{4}
		got, want := make([]int16, width), make([]int16, width)
		Accumulate(got, w.First, on, off)
		accumulatePortable(want, w.First, on, off)
		var policy, portable [Hidden]int32
		w.Policy(got, policy[:])
		densePortable(want, w.PolicyRows, &portable)
		value := forward(got, w.Second, &w.Head)
		if !slices.Equal(got, want) || policy != portable || value != forwardPortable(want, w.Second, &w.Head) || value == 0 {
			t.Errorf("they differ at width %d", width)
		}
	}
}
