package cli

import (
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer/pitch"
	"kickabout/kit/lineprocess"
)

// serve speaks the line protocol for an engine that plays the first turn that it finds.
func serve(input string) (string, error) {
	var out strings.Builder
	answer := answerBySteps(pitch.Variant{Size: pitch.Standard}.Pitch(), func(p *pitch.Position, _ time.Duration) pitch.Steps {
		turns := pitch.NewTurns(256)
		turns.Start(p, 1)
		turns.Next()
		return turns.Steps()
	})
	err := lineprocess.Serve(strings.NewReader(input), &out, answer)
	return out.String(), err
}

func TestProtocol(t *testing.T) {
	out, err := serve("\ufeff50 -\r\n\n 50\t4 \rsoon -\n50\n50 04\n50 000000\n50 9\n")
	fixture.Must(t, err)
	want := []string{"0", "1", "not a time", "history is missing", "step 2 (4) is not legal", "over", "not a digit"}
	for i, line := range strings.SplitN(out, "\n", len(want)) {
		if !strings.Contains(line, want[i]) || strings.HasPrefix(line, "error: ") != (i > 1) {
			t.Errorf("answer %d: %q", i+1, line)
		}
	}
	if _, err := serve(strings.Repeat("0", 5000)); err == nil {
		t.Error("a line past the limit was taken")
	}
}

func FuzzProtocol(f *testing.F) {
	f.Add("50 0123\n10 -\n-1 x")
	f.Fuzz(func(t *testing.T, input string) {
		out, _ := serve(input)
		for line := range strings.Lines(out) {
			steps, err := pitch.ParseDigits(strings.TrimSpace(line))
			if (err != nil || len(steps) == 0) && !strings.HasPrefix(line, "error: ") {
				t.Errorf("answered %q", line)
			}
		}
	})
}
