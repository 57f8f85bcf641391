package tutor

import (
	"slices"

	"kickabout/game"
	"kickabout/game/rating"
)

// Puzzle is where someone stands in one.
type Puzzle struct {
	// Match holds the position. Solver's seat is for the person.
	Match   *game.Match
	Solver  game.Seat
	Version int
	Goal    Goal
	Theme   Theme
	Verdict Verdict
	// TurnsLeft is the solver's in a win. WinsIn is the opponent's in a refutation.
	TurnsLeft, WinsIn, Tries int
	CanUndo                  bool
	// Hinted says that a hint was asked for. Pointed is its move, if it has one.
	Hinted  bool
	Pointed []game.Move
	// Length is that of a refutation or the solution that is being stepped through, and so many of its turns are Shown.
	Length, Shown int
	// Opening says that the first turn is still to be found, which is the one that the theme is about.
	Opening bool
	// Analysis is nil until the puzzle is over.
	Analysis *Address
	// Cursor is the choice under way that a press has left.
	Cursor string

	Standing
	Drilled
}

// Standing is what a book's puzzle has besides.
type Standing struct {
	Streak, Best int
	// Rating is the person's, and Difficulty the puzzle's.
	Rating     rating.Rating
	Difficulty float64
	// Day is that of a daily puzzle, since 1970.
	Daily bool
	Day   int
	// Practising is the one of Themes that the extra puzzles are of, or "".
	Practising Theme
	Themes     []Theme
	// Newcomer says that no puzzle has counted yet.
	Newcomer bool
}

// Drilled is what one's own mistake has besides. It is the Number-th of Count in a match, from 1.
type Drilled struct {
	Number, Count int
	Fault         game.Fault
}

// Gentle is the highest rating of a puzzle that suits a newcomer.
const Gentle = 700

// Solved reports that the person has found the solution.
func (p Puzzle) Solved() bool { return p.Verdict == Solved }

// Over reports that it is solved, or that its solution is shown.
func (p Puzzle) Over() bool { return p.Solved() || p.Verdict == Revealed }

// Refuted reports that a wrong try is on the board.
func (p Puzzle) Refuted() bool { return p.Length > 0 && !p.Over() }

// Playable reports that the person can move.
func (p Puzzle) Playable() bool { return p.Length == 0 && !p.Over() }

func (d desk) describe(version int) Puzzle {
	s := d.stand()
	m := &game.Match{Kind: d.book.Rules.Spec().Kind, Status: game.Running, Rules: d.book.Rules, Players: make(game.Players, 2)}
	m.State, m.Options = After(s.now(), d.Line[:d.Shown]...), d.setup.Options
	m.Players[s.solver].Role = game.Person
	m.Players[s.solver.Other()] = game.Player{Role: game.AI, Level: game.Hard}
	p := Puzzle{
		Match: m, Solver: s.solver, Version: version, Goal: d.goal(), Verdict: d.Verdict,
		TurnsLeft: s.turnsLeft, WinsIn: d.WinsIn, Tries: d.Tries, CanUndo: s.turn != nil, Hinted: d.Hints > 0,
		Length: len(d.Line), Shown: d.Shown, Opening: s.settled == nil,
	}
	if d.Pointed != "" {
		p.Pointed = []game.Move{d.Pointed}
	}
	if p.Playable() && p.Verdict != Right { // a verdict on a wrong try goes with its refutation
		p.Verdict = Fresh
	}
	if p.Over() {
		kickOff := d.book.Rules.Start(d.setup)
		line := append(turnsIn(kickOff, slices.Concat(d.history, s.settled)), d.Line...)
		p.Analysis = &Address{d.book.Rules, d.setup.Options, line, After(kickOff, d.history).Turn(), s.solver}
	}
	return p
}
