// Package tutor gives hints, reviews and puzzles, as data for any front end to show.
// Each folder below it holds one game's book of puzzles.
package tutor

import "kickabout/game"

// Coach is a game whose engine can advise.
type Coach interface {
	game.Rules
	game.Analyst
}

// Hint is the turn that the engine would play.
type Hint = game.Advice

// hintShare is how many positions would share a review's effort, for each to get a hint's.
const hintShare = 4

// Advise returns a hint for whoever is to move.
func Advise(coach Coach, m *game.Match) Hint { return coach.Analysis(hintShare)(m.State) }

// After returns a position after legal moves.
func After(s game.State, moves []game.Move) game.State {
	s = s.Clone()
	for _, move := range moves {
		_ = s.Play(s.Waiting().First(), move)
	}
	return s
}
