package bot

import (
	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/service/boards"
)

// boardRows lays out the buttons of a running match's board.
func (p *presenter) boardRows(view *pad.View, board boards.Board) []discord.Row {
	m, l := view.Match, view.Language
	always := discord.Row{rulesButton(l, m.ID, m.Kind), moreButton(l, m)}
	if board.TokenOnly {
		always = append(always, discord.Button(verbRefresh.on(m, ""), "🔄", ""))
	}
	answers := drawAnswers(l, m, m.Players.In(board.Room))
	switch {
	case board.Spectator:
		return []discord.Row{append(discord.Row{discord.Button(verbUnwatch.on(m, ""), "", l.T("button.unwatch"))}, always...)}
	case m.Simultaneous():
		aim := discord.Button(verbOrders.on(m, ""), "🎯", l.T("button.aim")).In(discord.Blue)
		again := discord.Button(verbRound.on(m, ""), "🎞️", "").If(m.State.Turn() > 0)
		return append(discord.Wrap(append(discord.Row{aim, again}, always...)), discord.Wrap(answers)...)
	}
	view.Extras = append(append(p.aids(view), always...), answers...)
	return p.games[m.Kind].Pad.Rows(view)
}

// aids returns Undo and Hint, in a match that has a use for them.
func (p *presenter) aids(view *pad.View) (row discord.Row) {
	m, l := view.Match, view.Language
	_, stepwise := p.games[m.Kind].Pad.(pad.Stepwise)
	againstAI := m.Players.With(game.AI) != 0
	if m.Reversible() && (stepwise || againstAI) {
		keep, _ := m.UndoPoint(m.Waiting().First())
		row = append(row, discord.Button(verbUndo.on(m, ""), "↩️", l.T("button.undo")).If(view.Active && keep >= 0))
	}
	if p.adviser(m.Kind) != nil && againstAI {
		row = append(row, discord.Button(verbHint.on(m, ""), "💡", l.T("button.hint")).If(view.Active && !m.MustRoll()))
	}
	return row
}
