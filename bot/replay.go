package bot

import (
	"context"
	"strconv"
	"strings"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// moreExports leads the argument of the button that brings the notations into sight.
const moreExports = "more."

// replay is /replay and its buttons. It shows the turn that its argument, "button.turn", names, or else opens at the end.
func replay(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Ended(ctx, c.who, c.chosenMatch())
	if err != nil {
		return err
	}
	_, number, _ := strings.Cut(c.control.arg, ".")
	turn, unnamed := strconv.Atoi(number)
	if unnamed != nil {
		return showReplay(ctx, c, m, len(m.Log), "", c.reply.Private)
	}
	return showReplay(ctx, c, m, turn, "", c.panel)
}

func showReplay(ctx context.Context, c *call, m *access.View, turn int, remark string, send sender) error {
	l, stops := c.language(ctx), m.Log.Stops()
	last := len(stops) - 1
	turn = min(max(turn, 0), last)
	past, err := m.At(stops[turn])
	if err != nil {
		return err
	}
	picture := ownScene(m, past, l).Still(c.show.games[m.Kind].Painter)
	progress := l.T("replay.turn", "Number", strconv.Itoa(turn), "Last", strconv.Itoa(last))
	words := lines(discord.Escape(title(l, m.Match)), progress, remark, "-# "+string(m.ID))
	playOn := discord.Button(verbPlayOn.on(m.Match, strconv.Itoa(turn)), "", l.T("button.play-on"))
	study := discord.Row{playOn.If(past.State.Outcome() == nil)}
	if c.show.adviser(m.Kind) != nil {
		study = append(study, discord.Button(verbReview.on(m.Match, ""), "📈", l.T("button.review")))
	}
	study = append(study, reportButton(l, m.Match, m.Own != 0)...)
	exports := exportRow(l, m.Match)
	rows := []discord.Row{stepRow(m.Match, turn, last), study, exports, notationRow(l, m.Match)}
	if !strings.HasPrefix(c.control.arg, moreExports) {
		more := discord.Button(verbReplay.on(m.Match, moreExports+strconv.Itoa(turn)), "", l.T("button.more"))
		rows = append(rows[:2], append(exports, more))
	}
	rows = append(rows, c.shareRow(ctx, m.ID, "result")...)
	return send(ctx, c.show.card(pad.Card{Text: words, Picture: &picture, Rows: rows}))
}

func stepRow(m *game.Match, turn, last int) (steps discord.Row) {
	for i, to := range []int{0, turn - 1, turn + 1, last} {
		id := verbReplay.on(m, strconv.Itoa(i)+"."+strconv.Itoa(to))
		steps = append(steps, discord.Button(id, []string{"⏮️", "◀️", "▶️", "⏭️"}[i], "").If(to != turn && to >= 0 && to <= last))
	}
	return steps
}

func exportRow(l text.Language, m *game.Match) discord.Row {
	return discord.Row{discord.Button(verbExport.on(m, "gif"), "🎞️", "GIF")}
}

func notationRow(l text.Language, m *game.Match) discord.Row {
	row := discord.Row{discord.Button(verbExport.on(m, "text"), "📝", l.T("replay.notation"))}
	if game.Offers[game.Transcribed](m.Rules) {
		for _, form := range []string{"numbered", "commas"} {
			row = append(row, discord.Button(verbExport.on(m, form), "", l.T("record."+form)))
		}
	}
	return row
}

func export(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Ended(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	if form := c.control.arg; form != "gif" {
		file := discord.File{Name: string(m.ID) + ".txt", Data: []byte(record.Notation(m.Match, l.Player))}
		if form != "text" {
			file.Data = []byte(record.Transcription(m.Match, l.Player, form == "numbered"))
		}
		return c.reply.Private(ctx, discord.Message{Content: l.T("replay.render", "File", file.Name), Files: []discord.File{file}})
	}
	if err := c.reply.Thinking(ctx); err != nil {
		return err
	}
	file, err := replayGIF(ctx, c, m)
	if err != nil {
		return err
	}
	ctx, cancel := afresh(ctx)
	defer cancel()
	return c.reply.Private(ctx, discord.Message{Files: []discord.File{file}, Rows: c.shareRow(ctx, m.ID, "gif")})
}

func replayGIF(ctx context.Context, c *call, m *access.View) (_ discord.File, err error) {
	l := c.language(ctx)
	file := discord.File{Name: string(m.ID) + ".gif", Alt: title(l, m.Match)}
	queued, stop := c.patiently()
	defer stop()
	err = c.service.Coach.InLine(queued, c.who, func() (err error) {
		file.Data, err = render.ReplayFrom(ownScene(m, m.Match, l), c.show.games[m.Kind].Painter, m.Positions)
		return err
	})
	return file, err
}
