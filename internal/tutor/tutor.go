// Package tutor is how a game offers hints, reviews and puzzles, as data for any front end to show.
// Each folder below it holds one game's.
package tutor

import (
	"time"

	"kickabout/game"
)

// Coach gives an engine's advice.
type Coach interface {
	// Hint is for whoever is to move.
	Hint(*game.Match, game.Budget) Hint
	// Review returns nil if no whole turn was played.
	Review(*game.Match, game.Budget) *Review
}

// Hint is the turn that the engine would play.
type Hint struct {
	Moves  []game.Move
	After  game.State
	Chance float64
}

// Review is what the engine makes of a match.
type Review struct {
	// Chances holds seat 0's chance before each turn, and at the end.
	Chances []float64
	// Turn is the one that gave most away, from 0. Mistake says whether that was much.
	Turn           int
	Mistake        bool
	Mover          game.Seat
	Before         game.State
	Played, Better []game.Move
	// From and To are the mover's chances with the better turn and with the played one.
	From, To float64
}

// Puzzler sets puzzles.
type Puzzler interface {
	// Puzzle applies an action to a person's stored note, and returns the note to store.
	// An action is Daily, Resume, Another, or a puzzle's version, a dot, and a move or Undo.
	Puzzle(note, action string, now time.Time) (Puzzle, string, error)
}

// The actions that are not moves.
const (
	Daily   = ""
	Resume  = "resume" // the puzzle under way, or else the day's
	Another = "another"
	Undo    = "undo"
)

// Puzzle is where someone stands in one.
type Puzzle struct {
	// Match holds the position. Solver's seat is for the person.
	Match                  *game.Match
	Solver                 game.Seat
	Version, TurnsLeft     int
	Streak, Best           int
	Daily, CanUndo, Solved bool
	// Verdict is what came of the last turn, as the catalog names it.
	Verdict string
}
