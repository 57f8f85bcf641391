package arena

import (
	"math"
	"testing"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/internal/fixture"
)

func TestWilsonInterval(t *testing.T) {
	if score, low, high := (Result{Wins: 80, Losses: 20}).Score(); score != 0.8 || math.Abs(low-0.7112) > 1e-4 ||
		math.Abs(high-0.8666) > 1e-4 {
		t.Errorf("%v in %v to %v", score, low, high)
	}
}

func TestPairedOpeningsSplitEvenlyBetweenEqualPlayers(t *testing.T) {
	rules := quoridor.Rules{}
	score := func(first game.Level) Result {
		result, err := Contest{
			Rules:   rules,
			Players: [2]Player{Level(rules, first), Level(rules, "runner")},
			Games:   20,
			Opening: 4,
			Time:    1 << 40,
		}.Run(
			t.Context(),
			func(Result) {},
		)
		fixture.Must(t, err)
		return result
	}
	if equal, better := score("runner"), score(game.Normal); equal.Wins != 10 || equal.Losses != 10 || better.Wins < 15 {
		t.Errorf("runner: %v; normal: %v", equal, better)
	}
}
