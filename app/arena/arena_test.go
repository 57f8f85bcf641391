package arena

import (
	"math"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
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

func TestTheSequentialTestErrsAboutOnceInTwenty(t *testing.T) {
	test, random := Test{Low: 0, High: 30}, fixture.Random(1)
	for elo, wrongSign := range map[float64]float64{0: 1, 30: -1} {
		wrong := 0
		for range 400 {
			var r Result
			for !test.Decided(r) {
				r.count(map[bool]int{true: 2}[random.Float64() < 1/(1+math.Pow(10, -elo/400))])
			}
			if test.Ratio(r)*wrongSign > 0 {
				wrong++
			}
		}
		if wrong < 5 || wrong > 35 {
			t.Errorf("at %v Elo it was wrong %d times in 400", elo, wrong)
		}
	}
}
