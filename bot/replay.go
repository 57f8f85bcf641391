package bot

import (
	"context"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/internal/text"
	"kickabout/render"
)

// replay is /replay and its buttons. It shows the turn that its argument, "button.turn", names, or else opens at the end.
func replay(ctx context.Context, c *call) error {
	m, err := c.table.Matches.Ended(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	l, stops := c.language(ctx), m.Log.Stops()
	last, send := len(stops)-1, c.panel
	_, number, _ := strings.Cut(c.control.arg, ".")
	turn, unnamed := strconv.Atoi(number)
	if unnamed != nil {
		turn, send = last, c.reply.Private
	}
	turn = min(max(turn, 0), last)
	past, err := m.At(stops[turn])
	if err != nil {
		return err
	}
	picture := ownScene(m, past, l).Still(c.show.games[m.Kind].Painter)
	progress := l.T("replay.turn", "Number", strconv.Itoa(turn), "Last", strconv.Itoa(last))
	words := lines(discord.Escape(title(l, m.Match)), progress, "-# "+string(m.ID))
	return send(ctx, c.show.card(pad.Card{Text: words, Picture: &picture, Rows: replayRows(l, m.Match, turn, last)}))
}

func replayRows(l text.Language, m *game.Match, turn, last int) []discord.Row {
	var steps discord.Row
	for i, to := range []int{0, turn - 1, turn + 1, last} {
		id := verbReplay.on(m, strconv.Itoa(i)+"."+strconv.Itoa(to))
		steps = append(steps, discord.Button(id, []string{"⏮️", "◀️", "▶️", "⏭️"}[i], "").If(to != turn && to >= 0 && to <= last))
	}
	return []discord.Row{steps, {
		discord.Button(verbExport.on(m, "gif"), "🎞️", "GIF"), discord.Button(verbExport.on(m, "text"), "📝", l.T("replay.notation")),
	}}
}

func export(ctx context.Context, c *call) error {
	m, err := c.table.Matches.Ended(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	if c.control.arg == "text" {
		file := discord.File{Name: string(m.ID) + ".txt", Data: []byte(m.Notation(l.Player))}
		return c.reply.Private(ctx, discord.Message{Content: l.T("replay.render", "File", file.Name), Files: []discord.File{file}})
	}
	if err := c.reply.Thinking(ctx); err != nil {
		return err
	}
	file := discord.File{Name: string(m.ID) + ".gif", Alt: title(l, m.Match)}
	err = c.table.Coach.InLine(ctx, func() (err error) {
		file.Data, err = render.ReplayFrom(ownScene(m, m.Match, l), c.show.games[m.Kind].Painter, m.Positions)
		return err
	})
	if err != nil {
		return err
	}
	return c.reply.Private(ctx, discord.Message{Files: []discord.File{file}})
}
