package nnue

import (
	"bytes"
	"compress/gzip"
	"io"
	"reflect"
	"testing"

	"kickabout/e2e/fixture"
)

func TestWeightsAreReadPackedOrUnpackedButNotCutShort(t *testing.T) {
	size := Size{Inputs: 20, Outputs: Hidden}
	want, err := New(size, 64)
	fixture.Must(t, err)
	for i := range want.First {
		want.First[i] = int16(97 * i)
	}
	want.PolicyBias[Hidden-1] = -7
	var packed bytes.Buffer
	fixture.Must(t, want.Write(&packed))
	z, err := gzip.NewReader(bytes.NewReader(packed.Bytes()))
	fixture.Must(t, err)
	plain, err := io.ReadAll(z)
	fixture.Must(t, err)

	for form, file := range map[string][]byte{"packed": packed.Bytes(), "unpacked": plain} {
		if got, err := Read(size, bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s, they read back differently: %v", form, err)
		}
		for _, length := range []int{0, 1, len(file) / 4} {
			if _, err := Read(size, bytes.NewReader(file[:length])); err == nil {
				t.Errorf("%s, %d bytes were enough", form, length)
			}
		}
	}
}
