package render_test

import (
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game/papersoccer"
	"kickabout/render"
	"kickabout/text"
)

func TestABallInAGoalIsDescribedAsThere(t *testing.T) {
	m := fixture.Play(t, fixture.Start(t, papersoccer.New(), 2, nil), "0", "0", "0", "0", "0", "0")
	for flipped, want := range map[bool]string{false: "The ball is in the upper goal.", true: "The ball is in the lower goal."} {
		s := render.NewScene(m, text.English)
		s.Flipped = flipped
		if got := painters[m.Kind].Describe(&s.Scene); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
