package papersoccer

import (
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/internal/text"
	"kickabout/internal/tutor"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

// PuzzleCard shows a puzzle. ID returns the custom ID of one of its actions.
func (p Pad) PuzzleCard(l text.Language, puzzle tutor.Puzzle, id func(action string) string) pad.Card {
	board := &pad.View{Scene: render.NewScene(puzzle.Match, l), Active: true}
	board.ID = func(step string) string { return id(strconv.Itoa(puzzle.Version) + "." + step) }
	board.Flipped = puzzle.Solver == 1
	another := discord.Button(id(tutor.Another), "🧩", l.T("puzzle.another"))
	board.Extras = []discord.Component{discord.Button(board.ID(tutor.Undo), "↩️", l.T("button.undo")).If(puzzle.CanUndo), another}
	title := l.T("puzzle.extra")
	if puzzle.Daily {
		title = l.T("puzzle.daily")
	}
	rows := p.Rows(board)
	if puzzle.Solved {
		rows = []discord.Row{{another.In(discord.Green)}}
	}
	picture := board.Still(drawing.Painter{})
	streak := l.T("puzzle.streak", "Streak", strconv.Itoa(puzzle.Streak), "Best", strconv.Itoa(puzzle.Best))
	task := l.N("puzzle."+puzzle.Verdict, puzzle.TurnsLeft)
	return pad.Card{Text: "**" + title + "** · " + streak + "\n" + task, Picture: &picture, Rows: rows}
}
