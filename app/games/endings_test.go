package games_test

import (
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
	"kickabout/text"
)

func TestADrawSaysWhy(t *testing.T) {
	for reason, want := range map[game.Reason]string{
		"last-ball": "fell together", "most-balls": "level on balls", "repetition": "third repetition", game.Agreed: "by agreement",
	} {
		m := &game.Match{Status: game.Finished, Details: game.Details{Outcome: &game.Outcome{Reason: reason, Ranks: []int{0, 0}}}}
		if got := text.English.Result(m, nil); !strings.Contains(got, want) {
			t.Errorf("%s: %s", reason, got)
		}
	}
}

func TestNeitherAnAutomaticRollNorAFastAIWipesAGoal(t *testing.T) {
	for _, role := range []game.Role{game.Person, game.AI} {
		m, random := fixture.Start(t, dicesoccer.Rules{}, 2, nil), fixture.Random(1)
		for seat := range m.Players {
			m.Players[seat].Preferences = game.Preferences{AutoRoll: true, FastAI: true}
		}
		m.Players[1].Role, m.TurnTime = role, time.Hour
		for state := m.State.(*dicesoccer.State); state.Score == [2]int{}; state = m.State.(*dicesoccer.State) {
			if state.Turn() > 0 && state.Die == 0 {
				t.Fatal("an ordinary turn was not rolled")
			}
			e := m.Edit(game.Moment{})
			fixture.Must(t, e.Apply(state.Mover, game.Effect{Move: fixture.AnyMove(m, random)}))
			e.Settle()
			m = e.Match
		}
		if !m.State.(game.Scoring).JustScored() || m.Pause() < time.Second {
			t.Errorf("against a %s, the goal is gone, or stays for only %v", role, m.Pause())
		}
	}
}

func TestAHintIsLeftByAnotherStepAndGoneAfterAnUndoBeyondIt(t *testing.T) {
	m := fixture.Play(t, fixture.Start(t, papersoccer.New(), 2, nil), "0", "3")
	m.Players[1].Role, m.TurnTime = game.AI, time.Hour
	e := m.Edit(game.Moment{})
	fixture.Must(t, e.KeepHint(m.Version, []game.Move{"6", "7"}))
	step := func(move game.Move) error { return e.Apply(e.Waiting().First(), game.Effect{Move: move}) }
	undo := func() error { return e.Undo(e.Players[0].Actor(), game.AnyVersion) }
	expect := func(err error, steps int) {
		t.Helper()
		if fixture.Must(t, err); len(e.HintLeft()) != steps {
			t.Fatalf("after %v the hint is %v", e.Log, e.HintLeft())
		}
	}
	expect(step("6"), 1)
	expect(undo(), 2)
	expect(undo(), 0)
	expect(step("1"), 0)
	expect(step("1"), 0)
	expect(step("6"), 0)
}
