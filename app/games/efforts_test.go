package games_test

import (
	"slices"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
)

func TestEffortsCountTurnsAndThinking(t *testing.T) {
	const s = time.Second
	at := func(seat game.Seat, turn int, move game.Move, when time.Duration) game.Entry {
		return game.Entry{Seat: seat, Turn: turn, Move: move, At: when}
	}
	for name, c := range map[string]struct {
		rules game.Rules
		given int
		log   game.Log
		want  []game.Effort
	}{
		"a bounce is part of its turn, and a resignation is no move": {
			papersoccer.New(), 0,
			game.Log{at(0, 0, "0", 2*s), at(1, 1, "3", 5*s), at(0, 2, "6", 6*s), at(0, 2, "4", 9*s), at(1, 3, game.Resign, 20*s)},
			[]game.Effort{{Turns: 2, Thinking: 6 * s}, {Turns: 1, Thinking: 3 * s}},
		},
		"given moves are nobody's": {
			papersoccer.New(), 1, game.Log{at(0, 0, "0", 0), at(1, 1, "3", 5*s)}, []game.Effort{{}, {Turns: 1, Thinking: 5 * s}},
		},
		"thinking starts with the roll": {
			dicesoccer.Rules{}, 0, game.Log{at(0, 0, "roll", 4*s), at(0, 0, "b3c4", 7*s), at(1, 1, "roll", 9*s)},
			[]game.Effort{{Turns: 1, Thinking: 3 * s}, {}},
		},
		"all think from the start of the round": {
			bounceout.Rules{}, 0, game.Log{at(1, 0, "0/1", 2*s), at(0, 0, "0/1", 5*s), at(0, 1, "0/1", 6*s), at(1, 1, "0/1", 9*s)},
			[]game.Effort{{Turns: 2, Thinking: 6 * s}, {Turns: 2, Thinking: 6 * s}},
		},
	} {
		m := fixture.Start(t, c.rules, 2, nil)
		m.Log, m.Given = c.log, c.given
		if got := m.Efforts(); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
