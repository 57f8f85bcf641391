package dicesoccer

import (
	"time"

	"kickabout/game"
)

// Kind names the game.
const Kind game.Kind = "dice-soccer"

// Rules is Dice Soccer.
type Rules struct{}

const hintsOption = "hints"

var spec = game.Spec{
	Kind:     Kind,
	Options:  []game.Option{{Name: hintsOption, Values: []string{"on", "off"}}},
	Levels:   []game.Level{game.Easy, game.Normal, game.Hard},
	MaxSeats: 2,
	TurnTime: 24 * time.Hour,
}

// Spec implements game.Rules.
func (Rules) Spec() game.Spec { return spec }

// anchors follow from the levels' scores against each other, in docs/figures.md.
var anchors = map[game.Level]float64{game.Easy: 1160, game.Normal: 1500, game.Hard: 1900}

// Anchor implements game.Anchored.
func (Rules) Anchor(level game.Level) float64 { return anchors[level] }

// Defaults implements game.Personal.
func (Rules) Defaults(p game.Profile) game.Options {
	if p.NoHints {
		return game.Options{hintsOption: "off"}
	}
	return game.Options{}
}

// Start implements game.Rules.
func (Rules) Start(setup game.Setup) game.State {
	hints := setup.Options[hintsOption] == "on"
	s := &State{Hints: hints, chance: chanceOf(setup.Seed), commitment: setup.Seed.Commitment()}
	s.lineUp()
	return s
}

// Think implements game.Rules. The search is given the board alone, so it cannot see the rolls to come.
func (Rules) Think(state game.State, seat game.Seat, level game.Level, budget game.Budget) []game.Move {
	s := state.(*State)
	steps := s.Steps()
	switch {
	case s.Die == 0:
		return []game.Move{Roll}
	case level == game.Hard:
		return []game.Move{search(s.Board, seat, steps, maxDepth, time.Now().Add(budget.Time/4)).Move()}
	case level == game.Normal && budget.Random.Float64() < 0.7:
		return []game.Move{search(s.Board, seat, steps, 1, time.Time{}).Move()}
	}
	return []game.Move{steps[budget.Random.IntN(len(steps))].Move()}
}
