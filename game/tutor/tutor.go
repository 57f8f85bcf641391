// Package tutor gives hints, reviews and puzzles, as data for any front end to show.
// A game with puzzles keeps its Book in its own folder.
package tutor

import "kickabout/game"

// hintShare gives a hint a quarter of the effort of a whole review.
const hintShare = 4

// Advise returns a hint for whoever is to move.
func Advise(coach game.Analyst, m *game.Match) game.Advice { return coach.Analysis(hintShare)(m.State) }

// After returns a position after legal moves.
func After(s game.State, moves []game.Move) game.State {
	s = s.Clone()
	for _, move := range moves {
		_ = s.Play(s.Waiting().First(), move)
	}
	return s
}
