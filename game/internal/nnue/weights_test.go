package nnue

import (
	"bytes"
	"reflect"
	"testing"

	"kickabout/e2e/fixture"
)

func TestWeightsAreReadBackButNotCutShort(t *testing.T) {
	size := Size{Inputs: 20, Outputs: Hidden}
	want, err := New(size, 64)
	fixture.Must(t, err)
	for i := range want.First {
		want.First[i] = int16(97 * i)
	}
	want.PolicyBias[Hidden-1] = -7
	var packed bytes.Buffer
	fixture.Must(t, want.Write(&packed))
	file := packed.Bytes()
	if got, err := Read(size, bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
		t.Error("they read back differently:", err)
	}
	for _, length := range []int{0, 1, len(file) / 4} {
		if _, err := Read(size, bytes.NewReader(file[:length])); err == nil {
			t.Errorf("%d bytes were enough", length)
		}
	}
}
