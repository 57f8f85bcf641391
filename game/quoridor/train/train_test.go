package train

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"kickabout/game/internal/learn"

	"kickabout/e2e/fixture"
	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/engine"
)

func weights(t *testing.T, s learn.Schedule, stops ...int) []byte {
	s.Dir, s.Games, s.Evaluations, s.Window, s.Batches, s.Rate, s.Settle = t.TempDir(), 3, 10, 2, 2, 0.1, 1
	for _, s.Rounds = range stops {
		fixture.Must(t, Run(t.Context(), s, io.Discard))
	}
	data, err := os.ReadFile(filepath.Join(s.Dir, "quoridor.net"))
	fixture.Must(t, err)
	return data
}

func TestAResumedRunLearnsTheSamePolicyAsAnUnbrokenOne(t *testing.T) {
	unbroken := weights(t, learn.Schedule{Width: 32}, 4)
	learnt, err := nnue.Read(engine.Size, bytes.NewReader(unbroken))
	fixture.Must(t, err)
	if !bytes.Equal(unbroken, weights(t, learn.Schedule{Width: 32}, 2, 4)) || slices.Max(learnt.PolicyRows) == 0 {
		t.Error("resuming changed the weights, or the policy has not moved")
	}
}

func TestARunFromAFileStartsWithItsWeights(t *testing.T) {
	var start bytes.Buffer
	fixture.Must(t, engine.Embedded().Write(&start))
	from := filepath.Join(t.TempDir(), "start.net")
	fixture.Must(t, os.WriteFile(from, start.Bytes(), 0o600))
	if !bytes.Equal(weights(t, learn.Schedule{Width: engine.Embedded().Width, From: from}, 1), start.Bytes()) {
		t.Error("the saved weights differ from those that the run started with")
	}
}
