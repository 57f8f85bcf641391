package train

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"kickabout/game/papersoccer/pitch"
	"kickabout/internal/fixture"
)

func TestAResumedRunGivesTheSameWeightsAsAnUnbrokenOne(t *testing.T) {
	weights := func(seed uint64, stops ...int) []byte {
		plan := Plan{Dir: t.TempDir(), Variant: pitch.Variant{Size: pitch.Small}, Seed: seed, Width: 32, Games: 4, Evaluations: 40, Window: 2, Batches: 3, Rate: 0.1, Settle: 1}
		for _, plan.Rounds = range stops {
			fixture.Must(t, Run(t.Context(), plan, io.Discard))
		}
		data, err := os.ReadFile(filepath.Join(plan.Dir, "small.net"))
		fixture.Must(t, err)
		return data
	}
	unbroken := weights(1, 4)
	if !bytes.Equal(unbroken, weights(1, 2, 4)) {
		t.Error("resuming changed the weights")
	}
	if bytes.Equal(unbroken, weights(2, 4)) || bytes.Equal(unbroken, weights(1, 1)) {
		t.Error("neither the seed nor the learning shows in the weights")
	}
}
