package bot

import (
	"context"
	"errors"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/store"
)

// onBoard answers a click on a board with the board as act leaves it. A refusal
// is returned, to be explained, unless the message turns out to be behind.
func (c *call) onBoard(ctx context.Context, act func() (m *game.Match, cursor string, err error)) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer unlock()
	m, cursor, err := act()
	if _, refused := errors.AsType[*game.Refusal](err); err != nil {
		if !refused || m == nil || !c.behind(key, m) {
			return err
		}
		cursor = ""
	}
	return c.show(ctx, key, fingerprint(m), c.boardMessage(m, store.Board{Room: key.room}, cursor))
}

// behind reports that the clicked message does not show the match as it is.
// The second of two quick clicks carries an old message too, but then recent knows better.
func (c *call) behind(key boardKey, m *game.Match) bool {
	onMessage, _ := parseControl(c.in.Shown) // a message without controls counts as old
	last, _ := c.boards.recent.Peek(key)
	return onMessage.version < m.Version && (last.refused || last.message != c.in.Message || last.shown != fingerprint(m))
}

// show answers with a new state of the clicked board, whose lock is held.
func (c *call) show(ctx context.Context, key boardKey, shown string, m discord.Message) error {
	m.Pings = nil
	handle, err := c.reply.Update(ctx, m)
	if err != nil {
		shown, handle = "", discord.Handle{}
	}
	c.boards.recent.Add(key, drawn{message: c.in.Message, shown: shown, handle: handle})
	c.boards.changed(key.subject)
	return err
}

// bring answers with the board of the match that act returns, as this room's
// board from now on.
func (c *call) bring(ctx context.Context, act func() (*game.Match, error)) (m *game.Match, err error) {
	err = c.post(ctx, func() (id game.ID, err error) {
		if m, err = act(); err == nil {
			id = m.ID
		}
		return id, err
	})
	return m, err
}

// post is bring for any subject.
func (c *call) post(ctx context.Context, act func() (game.ID, error)) error {
	c.boards.expect(c.room(), 1)
	defer c.boards.expect(c.room(), -1)
	id, err := act()
	if err != nil {
		return err
	}
	key := boardKey{id, c.room()}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return err
	}
	defer c.boards.changed(id)
	defer unlock()
	s, err := c.boards.subject(ctx, id)
	if err != nil {
		return err
	}
	old, err := c.boards.stored(ctx, key)
	if err != nil {
		return err
	}
	before, _ := c.boards.recent.Peek(key)
	if old.Message != "" { // after a crash the bot must not go on drawing a message that people have left
		c.boards.recent.Remove(key)
		if err := c.Store.SetMessage(ctx, store.Board{Subject: id, Room: key.room, Due: time.Now().Add(sweepGap * c.Pace)}); err != nil {
			return err
		}
	}
	board := old
	var handle discord.Handle
	if board.Message, handle, err = c.reply.Post(ctx, s.draw(old, old.Message == "")); err != nil {
		return err
	}
	board.Shown = s.shown
	c.boards.recent.Add(key, drawn{message: board.Message, shown: s.shown, handle: handle})
	if err := c.Store.SetMessage(ctx, board); err != nil {
		c.Log.Warn("a board will be stored later", "error", err)
	}
	if old.Message != "" {
		_ = c.boards.edit(ctx, old, before, discord.Message{Content: s.language.T("board.moved", "Link", link(c.place(), board.Message))}) // its buttons work on
	}
	return nil
}
