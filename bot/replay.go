package bot

import (
	"context"
	"strconv"
	"strings"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

var errNoHistory = game.Refuse("no-history")

// endedMatch guards all that looks into a log or asks the engine: it must wait until the match is over.
func (c *call) endedMatch(ctx context.Context, id game.ID) (*game.Match, error) {
	m, err := c.visibleMatch(ctx, id)
	if err == nil && !m.Status.Over() {
		return nil, game.ErrNotOver
	}
	return m, err
}

func (c *call) history(ctx context.Context, limit int) ([]*game.Match, error) {
	matches, _, err := c.Service.List(ctx, game.Query{Shelf: game.OwnHistory, User: c.user(), Limit: limit})
	return matches, err
}

// suggestHistory looks further back once there is something to look for.
func (c *call) suggestHistory(ctx context.Context) error {
	limit := discord.MaxChoices
	if c.in.Options["match"] != "" {
		limit *= 8
	}
	matches, err := c.history(ctx, limit)
	if err != nil {
		return err
	}
	return c.suggest(ctx, matchChoices(c.reader(ctx), matches))
}

// replay is /replay, which takes the latest match unless one is named.
func (c *call) replay(ctx context.Context) error {
	if c.control.subject = c.chosenID("match"); c.control.subject == "" {
		latest, err := c.history(ctx, 1)
		if err != nil {
			return err
		}
		if len(latest) == 0 {
			return errNoHistory
		}
		c.control.subject = latest[0].ID
	}
	return c.replayStep(ctx)
}

// replayStep shows the turn that its argument, "button.turn", names. Without one it opens a replay at the end.
func (c *call) replayStep(ctx context.Context) error {
	m, err := c.endedMatch(ctx, c.control.subject)
	if err != nil {
		return err
	}
	l, stops := c.reader(ctx), m.Log.Stops()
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
	var steps discord.Row
	for i, to := range []int{0, turn - 1, turn + 1, last} {
		id := verbReplay.on(m, strconv.Itoa(i)+"."+strconv.Itoa(to))
		steps = append(steps, discord.Button(id, []string{"⏮️", "◀️", "▶️", "⏭️"}[i], "").If(to != turn && to >= 0 && to <= last))
	}
	picture := ownScene(past, c.actor(), l).Still(c.gameOf(m).Painter)
	return send(ctx, c.card(pad.Card{
		Text:    lines(discord.Escape(title(l, m)), l.T("replay.turn", "Number", strconv.Itoa(turn), "Last", strconv.Itoa(last)), "-# "+string(m.ID)),
		Picture: &picture,
		Rows:    []discord.Row{steps, {discord.Button(verbExport.on(m, "gif"), "🎞️", "GIF"), discord.Button(verbExport.on(m, "text"), "📝", l.T("replay.notation"))}},
	}))
}

func (c *call) export(ctx context.Context) error {
	m, err := c.endedMatch(ctx, c.control.subject)
	if err != nil {
		return err
	}
	l := c.reader(ctx)
	if c.control.arg == "text" {
		file := discord.File{Name: string(m.ID) + ".txt", Data: []byte(m.Notation(l.Player))}
		return c.reply.Private(ctx, discord.Message{Content: l.T("replay.render", "File", file.Name), Files: []discord.File{file}})
	}
	if err := c.reply.Thinking(ctx); err != nil {
		return err
	}
	file := discord.File{Name: string(m.ID) + ".gif", Alt: title(l, m)}
	// It is as much work as a search, so it waits in the same line.
	if busy := c.Service.Advise(ctx, func(game.Budget) { file.Data, err = render.Replay(ownScene(m, c.actor(), l), c.gameOf(m).Painter) }); busy != nil {
		return busy
	}
	if err != nil {
		return err
	}
	return c.reply.Private(ctx, discord.Message{Files: []discord.File{file}})
}
