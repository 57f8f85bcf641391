package bot

import (
	"context"
	"errors"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/internal/table"
	"kickabout/internal/text"
	"kickabout/render"
)

// openOrders shows a player their secret orders, as they left them.
func openOrders(ctx context.Context, c *call) error {
	m, err := c.table.Matches.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	if c.control.arg == "again" { // on the private message, which says for itself if it is too early
		return c.panel(ctx, c.show.ordersMessage(m, c.language(ctx)))
	}
	if err := m.CanMove(); err != nil {
		return err
	}
	return c.reply.Private(ctx, c.show.ordersMessage(m, c.language(ctx)))
}

// order is a press on the private message. Presses on one message are taken in turn, so that their pictures are too.
func order(ctx context.Context, c *call) error {
	unlock, err := c.boards.lock(ctx, boardKey{c.control.subject, game.Room(c.in.Message)})
	if err != nil {
		return err
	}
	defer unlock()
	m, err := pressed(ctx, c)
	if err != nil && !errors.Is(err, game.ErrStale) && !errors.Is(err, game.ErrOver) {
		return err
	}
	message := c.show.ordersMessage(m, c.language(ctx))
	if errors.Is(err, game.ErrStale) {
		message.Content = lines(c.language(ctx).T("orders.too-late"), message.Content)
	}
	return c.panel(ctx, message)
}

func (p *presenter) ordersMessage(v *table.View, l text.Language) discord.Message {
	m, g := v.Match, p.games[v.Kind]
	switch {
	case m.Status.Over():
		return discord.Message{Content: result(l, m)}
	case v.CanMove() != nil:
		again := discord.Button(verbOrders.on(m, "again"), "🎯", l.T("button.aim-again"))
		return discord.Message{Content: l.T("orders.locked"), Rows: []discord.Row{{again}}}
	}
	view := &pad.View{Scene: render.NewScene(m, l), Active: true, ID: func(action string) string { return verbOrder.on(m, action) }}
	view.Viewer, view.Cursor = v.Seat, v.Cursor
	rows, picture := g.Pad.Rows(view), view.Still(g.Painter)
	return p.card(pad.Card{Text: lines(dotted(l.T("orders.title"), clock(v)), g.Pad.Status(view)), Picture: &picture, Rows: rows})
}
