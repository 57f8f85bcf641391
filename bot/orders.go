package bot

import (
	"cmp"
	"context"
	"errors"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/text"
)

// A panel is a private message with a game's controls: for secret orders, or for a choice that an opponent should not watch.

var errKnockedOut = game.Refuse("knocked-out")

// takeBack is the argument of the button that unlocks orders.
const takeBack = "unlock"

// openOrders shows a player their secret orders, as they left them.
func openOrders(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if err == nil && c.control.arg == takeBack {
		m, err = c.service.Matches.Unlock(ctx, c.who, m.ID, c.control.version)
	}
	switch {
	case c.control.arg != "": // it is on a panel
		return updatePanel(ctx, c, m, err)
	case err != nil:
		return err
	case m.Own != 0 && m.Status == game.Running && m.Out(m.Seat):
		return errKnockedOut
	case m.CanMove() != nil && !m.CanUnlock():
		return m.CanMove()
	}
	return c.openPanel(ctx, m, c.show.panelMessage(m, c.language(ctx)))
}

// order is a press on a panel.
func order(ctx context.Context, c *call) error {
	unlock, err := c.lockPanel(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	// A press on a message that is gone cannot be answered, so the turn's end must not take this one down meanwhile.
	c.bot.asides.keep(c.control.subject, c.who.User, panel{})
	m, err := pressed(ctx, c)
	if err == nil && (m.TurnVersion > c.control.version || m.Cursor == "" && !m.Simultaneous()) {
		return c.vanish(ctx, "orders.closed") // the board shows what came of it
	}
	return updatePanel(ctx, c, m, err)
}

func updatePanel(ctx context.Context, c *call, m *access.View, refusal error) error {
	if m == nil {
		return refusal
	}
	late := errors.Is(refusal, game.ErrStale)
	if m.Status.Over() || m.Out(m.Seat) || late && !m.Simultaneous() {
		return c.vanish(ctx, "orders.closed")
	}
	c.bot.asides.keep(m.ID, c.who.User, panel{c.in.Original(), m.TurnVersion})
	if refusal != nil && !late && !errors.Is(refusal, game.ErrLockedIn) {
		return refusal
	}
	message := c.show.panelMessage(m, c.language(ctx))
	if late {
		message.Content = lines(c.language(ctx).T("orders.too-late"), message.Content)
	}
	return c.panel(ctx, message)
}

func (p *presenter) panelMessage(v *access.View, l text.Language) discord.Message {
	m, g := v.Match, p.games[v.Kind]
	if v.CanMove() != nil {
		back := discord.Button(verbOrders.on(m, takeBack), "↩️", l.T("button.unlock")).If(v.CanUnlock())
		return discord.Message{Content: lines("🔒 "+l.T("orders.is-locked"), l.T("orders.locked")), Rows: []discord.Row{{back}}}
	}
	view := &pad.View{Scene: ownScene(v, m, l), Active: true, ID: func(action string) string { return verbOrder.on(m, action) }}
	view.Viewer, view.Cursor = v.Seat, v.Cursor
	p.annotate(view, v.Seat.Only())
	rows, picture := g.Pad.Rows(view), view.Still(g.Painter)
	return p.card(pad.Card{Text: lines(dotted(l.T("orders.title"), timeLeft(v)), g.Pad.Status(view)), Picture: &picture, Rows: rows})
}

// echo says what typed orders were taken for.
func (p *presenter) echo(before *access.View, l text.Language, typed string) string {
	moves, _ := before.ParseMoves(before.Seat, typed, false) // they have been played
	view := &pad.View{Scene: render.NewScene(new(*before.Match), l)}
	view.Viewer, view.Match.Drafts[before.Seat] = before.Seat, cmp.Or(moves...)
	return lines("🔒 "+l.T("orders.is-locked"), p.games[before.Kind].Pad.Status(view))
}

// lastRound shows the launch again, in private.
func lastRound(ctx context.Context, c *call) error {
	m, err := c.service.Matches.Get(ctx, c.who, c.control.subject)
	if err != nil {
		return err
	}
	l := c.language(ctx)
	film := render.Round(render.NewScene(m.Match, l), c.show.games[m.Kind].Painter)
	if film == nil {
		return game.ErrStale
	}
	return c.remarkWith(ctx, discord.Message{Files: []discord.File{{Name: "round.gif", Alt: l.T("board.last-round"), Data: film}}})
}
