package bot

import (
	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/boards"
	"kickabout/text"
)

func result(l text.Language, m *game.Match) string {
	return l.Result(m, func(seat game.Seat) string { return name(l, m.Players[seat]) })
}

func ratingChanges(l text.Language, m *game.Match) string {
	var changes []string
	for seat, change := range m.Rated {
		if change != (game.Change{}) {
			changes = append(changes, name(l, m.Players[seat])+" "+text.Change(change))
		}
	}
	return dotted(changes...)
}

func (p *presenter) endCard(v *access.View, scene *render.Scene, board boards.Board) discord.Message {
	m, l := scene.Match, scene.Language
	content := lines(result(l, m), places(scene), ratingChanges(l, m))
	if reporter, ok := p.games[m.Kind].Pad.(pad.Reporter); ok {
		content = lines(content, lines(reporter.Report(scene)...))
	}
	var row discord.Row
	outOfReach := func(p game.Player) bool { return p.Role == game.Forgotten || p.Role == game.Program && p.User == "" }
	if !board.Spectator && m.Players.Where(outOfReach) == 0 {
		row = append(row, discord.Button(verbRematch.on(m, ""), "🔁", l.T("button.rematch")).In(discord.Green))
	}
	if p.adviser(m.Kind) != nil {
		row = append(row, discord.Button(verbReview.on(m, ""), "📈", l.T("button.review")))
	}
	row = append(row, discord.Button(verbReplay.on(m, ""), "🎞️", l.T("button.replay")))
	if next := v.NextLevel(); next != "" && !board.Spectator {
		row = append(row, discord.Button(verbLevel.on(m, ""), "", l.T("button.level", "Level", l.Level(next))).In(discord.Blue))
	}
	row = append(row, p.touchButton(l, m)...)
	row = append(row, reportButton(l, m, !board.Spectator)...)
	return discord.Message{Content: content, Rows: discord.Wrap(row)}
}
