package bot

import (
	"context"
	"errors"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

// errNoMove stops an attempt whose press turned out not to be a move.
var errNoMove = errors.New("no move")

// apply lets the game read a press, and plays it if it is a move.
func (c *call) apply(ctx context.Context) (m *game.Match, effect pad.Effect, err error) {
	m, err = c.Service.Play(ctx, c.control.subject, game.Attempt{
		Actor: c.actor(), Version: c.control.version,
		Moves: func(m *game.Match, seat game.Seat) (_ []game.Move, err error) {
			if effect, err = c.gameOf(m).Pad.Press(m, seat, c.control.arg); err == nil && effect.Move == "" {
				err = errNoMove
			}
			return []game.Move{effect.Move}, err
		},
	})
	if errors.Is(err, errNoMove) {
		err = nil
	}
	return m, effect, err
}

func (c *call) press(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, effect, err := c.apply(ctx)
		return m, effect.Cursor, err
	})
}

// refresh redraws a board that only a click can reach.
func (c *call) refresh(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.visibleMatch(ctx, c.control.subject)
		return m, "", err
	})
}

func (c *call) undo(ctx context.Context) error {
	return c.onBoard(ctx, func() (*game.Match, string, error) {
		m, err := c.Service.Undo(ctx, c.control.subject, c.actor(), c.control.version)
		return m, "", err
	})
}

// move is /move.
func (c *call) move(ctx context.Context) error {
	m, err := c.ownMatch(ctx)
	if err != nil {
		return err
	}
	flipped := func(m *game.Match, seat game.Seat) bool { return flippedIn(m, m.Players[seat].Place.Room) }
	attempt := game.Attempt{Actor: c.actor(), Version: m.Version, Key: c.in.ID, Moves: game.Typed(c.in.Options["moves"], flipped)}
	if m, err = c.Service.Play(ctx, m.ID, attempt); err != nil {
		return err
	}
	key := "move.played"
	if m.Waiting().Has(m.SeatOf(c.actor())) && m.TurnVersion != m.Version {
		key = "move.go-on"
	}
	return c.say(ctx, c.reader(ctx).T(key, "Link", c.boardLink(ctx, m)))
}

// board is /board.
func (c *call) board(ctx context.Context) error {
	m, err := c.ownMatch(ctx)
	if err == nil {
		_, err = c.bring(ctx, func() (*game.Match, error) { return c.Service.Relocate(ctx, m.ID, c.actor(), c.place()) })
	}
	return err
}

// resign is /resign, the button, and the confirmation.
func (c *call) resign(ctx context.Context) error {
	l := c.reader(ctx)
	if c.control.arg == confirmed {
		if _, err := c.Service.Resign(ctx, c.control.subject, c.actor()); err != nil {
			return err
		}
		return c.panel(ctx, discord.Message{Content: l.T("move.resigned")})
	}
	m, err := c.ownMatch(ctx)
	switch {
	case err != nil:
		return err
	case m.Status == game.Open:
		return game.ErrNotStarted
	}
	ask := l.T("move.resign", "Name", name(l, m.Players[m.SeatOf(c.actor())]), "Match", discord.Escape(title(l, m)))
	return c.reply.Private(ctx, question(l, ask, verbResign.on(m, confirmed), l.T("button.resign")))
}

// openOrders shows a player their secret orders, as they left them.
func (c *call) openOrders(ctx context.Context) error {
	m, err := c.Service.Match(ctx, c.control.subject)
	if err == nil {
		_, err = m.Check(c.actor(), game.AnyVersion)
	}
	switch {
	case c.control.arg == "again" && m != nil: // on the private message, which says for itself if it is too early
		return c.panel(ctx, c.ordersMessage(ctx, m, ""))
	case err != nil:
		return err
	}
	return c.reply.Private(ctx, c.ordersMessage(ctx, m, ""))
}

// order is a press on the private message. Presses of one player are taken in turn, so that their pictures are too.
func (c *call) order(ctx context.Context) error {
	unlock, err := c.boards.lock(ctx, boardKey{c.control.subject, game.Room(c.in.Message)})
	if err != nil {
		return err
	}
	defer unlock()
	m, effect, err := c.apply(ctx)
	if err == nil && effect.Draft != "" {
		m, err = c.Service.Draft(ctx, m.ID, c.actor(), c.control.version, func(*game.Match, game.Seat) (game.Move, error) { return effect.Draft, nil })
	}
	if err != nil && !errors.Is(err, game.ErrStale) && !errors.Is(err, game.ErrOver) {
		return err
	}
	message := c.ordersMessage(ctx, m, effect.Cursor)
	if errors.Is(err, game.ErrStale) {
		message.Content = lines(c.reader(ctx).T("orders.too-late"), message.Content)
	}
	return c.panel(ctx, message)
}

func (c *call) ordersMessage(ctx context.Context, m *game.Match, cursor string) discord.Message {
	l, g := c.reader(ctx), c.gameOf(m)
	seat, err := m.Check(c.actor(), game.AnyVersion)
	switch {
	case m.Status.Over():
		return discord.Message{Content: result(l, m)}
	case err != nil:
		return discord.Message{Content: l.T("orders.locked"), Rows: []discord.Row{{discord.Button(verbOrders.on(m, "again"), "🎯", l.T("button.aim-again"))}}}
	}
	view := &pad.View{Scene: render.NewScene(m, l), Active: true, ID: func(action string) string { return verbOrder.on(m, action) }}
	view.Viewer, view.Cursor = seat, cursor
	rows, picture := g.Pad.Rows(view), view.Still(g.Painter)
	headline := l.T("orders.title")
	if m.Timed() {
		headline = dotted(headline, "⏳ "+c.countdown(m))
	}
	return c.card(pad.Card{Text: lines(headline, g.Pad.Status(view)), Picture: &picture, Rows: rows})
}
