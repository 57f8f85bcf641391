package train

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"kickabout/game/internal/learn"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer/network"
	"kickabout/game/papersoccer/pitch"
)

func TestAResumedRunGivesTheSameWeightsAsAnUnbrokenOne(t *testing.T) {
	weights := func(seed uint64, stops ...int) []byte {
		plan := Plan{Variant: pitch.Variant{Size: pitch.Small}, Search: "deep", Schedule: learn.Schedule{
			Dir: t.TempDir(), Seed: seed, Width: 32, Games: 4, Evaluations: 40, Window: 2, Batches: 3, Rate: 0.1, Settle: 1,
		}}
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

func TestARunFromAFileStartsWithItsWeights(t *testing.T) {
	small := pitch.Variant{Size: pitch.Small}
	var start bytes.Buffer
	fixture.Must(t, network.Embedded(small).Write(&start))
	from := filepath.Join(t.TempDir(), "start.net")
	fixture.Must(t, os.WriteFile(from, start.Bytes(), 0o600))

	// The first round has no games to learn from yet.
	plan := Plan{Variant: small, Search: "broad", Schedule: learn.Schedule{
		Dir: t.TempDir(), From: from, Width: 32, Rounds: 1, Games: 1, Evaluations: 40, Window: 1, Batches: 1, Settle: 1,
	}}
	fixture.Must(t, Run(t.Context(), plan, io.Discard))
	saved, err := os.ReadFile(filepath.Join(plan.Dir, "small.net"))
	fixture.Must(t, err)
	if !bytes.Equal(saved, start.Bytes()) {
		t.Error("the saved weights differ from those that the run started with")
	}
}
