package coaching

import (
	"strconv"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/text"
)

// More is the action that swaps a puzzle's pad for its rarer controls.
const More = "more"

// Controls makes those of one puzzle.
type Controls struct {
	tutor.Puzzle
	Language text.Language
	// ID returns the custom ID of one of its actions.
	ID func(action string) string
}

// on returns the custom ID of an action on the puzzle as it stands.
func (c Controls) on(step string) string { return c.ID(strconv.Itoa(c.Version) + "." + step) }

func (c Controls) reveal() discord.Component {
	return discord.Button(c.on(tutor.Reveal), "🔑", c.Language.T("puzzle.reveal"))
}

func (c Controls) another() discord.Component {
	if c.Goal == tutor.Improve {
		return discord.Button(c.on(tutor.Another), "🧩", c.Language.T("page.next-mistake")).If(c.Count > 1)
	}
	return discord.Button(c.on(tutor.Another), "🧩", c.Language.T("puzzle.another"))
}

// more leads to the rarer controls. One's own mistakes have none.
func (c Controls) more() discord.Row {
	if c.Goal == tutor.Improve {
		return nil
	}
	return discord.Row{discord.Button(c.ID(More), "", c.Language.T("button.more"))}
}

func (c Controls) daily() discord.Row {
	if c.Daily || c.Goal == tutor.Improve {
		return nil
	}
	return discord.Row{discord.Button(c.ID(tutor.Daily), "📅", c.Language.T("puzzle.daily"))}
}

// extras go beside the game's own controls.
func (c Controls) extras(p Pad) (row discord.Row) {
	if _, stepwise := p.(pad.Stepwise); stepwise {
		row = append(row, discord.Button(c.on(tutor.Undo), "↩️", c.Language.T("button.undo")).If(c.CanUndo))
	}
	row = append(row, discord.Button(c.on(tutor.Hint), "💡", c.Language.T("button.hint")))
	if c.Goal == tutor.Improve {
		row = append(row, c.reveal())
	}
	return append(append(row, c.another()), c.more()...)
}

// afterATry holds the rows under a refutation, the solution, or a puzzle that is solved.
func (c Controls) afterATry() (rows []discord.Row) {
	if c.Length > 0 {
		rows = append(rows, discord.Row{
			discord.Button(c.on(tutor.Earlier), "◀️", "").If(c.Shown > 0),
			discord.Button(c.on(tutor.Later), "▶️", "").If(c.Shown < c.Length),
		})
	}
	if c.Refuted() {
		rows[0] = append(rows[0], discord.Button(c.on(tutor.Retry), "", c.Language.T("learn.retry")).In(discord.Green))
		return append(rows, append(discord.Row{c.reveal(), c.another()}, c.more()...))
	}
	return append(rows, append(append(discord.Row{c.another().In(discord.Green)}, c.daily()...), c.more()...))
}

// MoreRows holds the rarer controls: the themes, the solution, the day's puzzle, and some others.
func (c Controls) MoreRows(others ...discord.Component) []discord.Row {
	l := c.Language
	options := []discord.Option{{Label: l.Theme(""), Value: tutor.AnyTheme}}
	for _, theme := range c.Themes {
		options = append(options, discord.Option{Label: l.Theme(theme), Value: string(theme)})
	}
	row := c.daily()
	if !c.Over() {
		row = append(row, c.reveal())
	}
	row = append(append(row, others...), discord.Button(c.ID(tutor.Look), "", l.T("button.back")))
	return append([]discord.Row{discord.Select(c.ID(tutor.Practise), l.T("puzzle.practise"), options)}, discord.Wrap(row)...)
}

// Puzzle shows one.
func Puzzle(p Pad, c Controls) pad.Card {
	l := c.Language
	board := &pad.View{Scene: render.NewScene(c.Match, l), Active: true, ID: c.on, Extras: c.extras(p)}
	board.Flipped, board.Cursor, board.Hint = c.Solver == 1, c.Cursor, c.Pointed
	board.Notes[c.Solver], board.Notes[c.Solver.Other()] = c.notes()
	rows := c.afterATry()
	if c.Playable() {
		rows = p.Rows(board)
	}
	verdict := l.PuzzleVerdict(c.Puzzle)
	if c.Verdict == tutor.Fresh {
		verdict = l.T("puzzle.upward") + " " + verdict
	}
	heading := joined(" · ", "**"+l.PuzzleTitle(c.Puzzle)+"**", l.PuzzleStanding(c.Puzzle))
	words := joined("\n", heading, verdict, l.PuzzleHelp(c.Puzzle))
	return pad.Card{Text: words, Picture: new(board.Still(p.Coaching().Painter)), Rows: rows}
}

// notes go into the picture, since on a phone the text above it is out of sight.
func (c Controls) notes() (solver, opponent string) {
	l := c.Language
	solver = l.T("puzzle.short-" + string(c.Verdict))
	switch {
	case c.CanUndo: // a half-played turn has no verdict yet
		solver = l.PuzzleTask(c.Puzzle)
	case c.Playable():
		solver += " " + l.PuzzleTask(c.Puzzle)
	}
	switch {
	case c.Playable() && c.Hinted && c.Opening && !c.CanUndo && c.Theme != "":
		opponent = l.T("puzzle.theme", "Name", l.Theme(c.Theme))
	case c.Playable() && c.Tries > 0:
		opponent = l.T("puzzle.tries", "Number", strconv.Itoa(c.Tries+1))
	}
	return solver, opponent
}
