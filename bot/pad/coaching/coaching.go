// Package coaching lays out hints, reviews and puzzles for any game whose pad can show them.
package coaching

import (
	"fmt"
	"strconv"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/text"
)

// Pad is a pad whose game has a tutor.
type Pad interface {
	pad.Pad
	Coaching() Style
}

// Style is what is particular to a game.
type Style struct {
	Painter render.Painter
	// Spell writes a turn as it looks in a scene.
	Spell func(*render.Scene, []game.Move) string
	// PaintMistake draws a review. Turns holds those of all the mistakes.
	PaintMistake func(c render.Canvas, s *render.Scene, r *tutor.Review, m tutor.Mistake, turns []int)
}

func percent(chance float64) string { return fmt.Sprintf("%.0f", 100*chance) }

// Review shows one of a review's mistakes, to a reader who had some seats.
func Review(p Pad, s *render.Scene, r *tutor.Review, index int, own game.Seats) pad.Card {
	l, style := s.Language, p.Coaching()
	switch {
	case r == nil:
		return pad.Card{Text: l.T("coach.nothing")}
	case len(r.Mistakes) == 0:
		return pad.Card{Text: l.T("coach.no-mistake"), Picture: new(s.Chances(r.Chances, l.T("coach.no-mistake")))}
	}
	var turns []int
	for _, m := range r.Mistakes {
		turns = append(turns, m.Turn)
	}
	m, key := r.Mistakes[index], "coach.mistake"
	if own == m.Mover.Only() {
		key = "coach.own-mistake"
	}
	say := func(name string) string {
		return l.T(key, "Number", strconv.Itoa(m.Turn+1), "Name", name, "From", percent(m.From), "To", percent(m.To),
			"Played", style.Spell(s, m.Played), "Better", style.Spell(s, m.Better))
	}
	return pad.Card{
		Text:    say(discord.Escape(l.Player(s.Match.Players[m.Mover]))),
		Picture: &render.Picture{Alt: say(s.Name(m.Mover)), Paint: func(c render.Canvas) { style.PaintMistake(c, s, r, m, turns) }},
	}
}

// Puzzle shows a puzzle. ID returns the custom ID of one of its actions, and extras go with its own.
func Puzzle(p Pad, l text.Language, puzzle tutor.Puzzle, id func(action string) string, extras ...discord.Component) pad.Card {
	board := &pad.View{Scene: render.NewScene(puzzle.Match, l), Active: true}
	board.ID = func(step string) string { return id(strconv.Itoa(puzzle.Version) + "." + step) }
	board.Flipped, board.Cursor = puzzle.Solver == 1, puzzle.Cursor
	another := discord.Button(board.ID(tutor.Another), "🧩", l.T("puzzle.another"))
	if _, stepwise := p.(pad.Stepwise); stepwise {
		board.Extras = append(board.Extras, discord.Button(board.ID(tutor.Undo), "↩️", l.T("button.undo")).If(puzzle.CanUndo))
	}
	board.Extras = append(append(board.Extras, extras...), another)
	rows := []discord.Row{{another.In(discord.Green)}}
	if !puzzle.Daily {
		daily := discord.Button(id(tutor.Daily), "📅", l.T("puzzle.daily"))
		board.Extras, rows[0] = append(board.Extras, daily), append(rows[0], daily)
	}
	if !puzzle.Solved {
		rows = p.Rows(board)
	}
	board.Notes[puzzle.Solver] = l.N("puzzle.task", puzzle.TurnsLeft)
	switch verdict := l.T("puzzle.short-" + puzzle.Verdict); {
	case puzzle.Solved:
		board.Notes[puzzle.Solver] = verdict
	case !puzzle.CanUndo: // a half-played turn has no verdict yet
		board.Notes[puzzle.Solver] = verdict + " " + board.Notes[puzzle.Solver]
	}
	if puzzle.Tries > 0 { // so that a second miss changes the picture too
		board.Notes[puzzle.Solver.Other()] = l.T("puzzle.tries", "Number", strconv.Itoa(puzzle.Tries+1))
	}
	standing := l.PuzzleStanding(puzzle.Streak, puzzle.Best, puzzle.Rating, puzzle.Difficulty)
	words := "**" + l.PuzzleTitle(puzzle.Daily) + "** · " + standing + "\n" + l.N("puzzle."+puzzle.Verdict, puzzle.TurnsLeft)
	return pad.Card{Text: words, Picture: new(board.Still(p.Coaching().Painter)), Rows: rows}
}
