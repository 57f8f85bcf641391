package bot

import (
	"context"
	"errors"
	"time"

	"kickabout/bot/internal/discord"
	"kickabout/game"
	"kickabout/store"
)

// queuePatience is how long a click waits its turn at a board before it is played anyway.
const queuePatience = time.Second

// onBoard answers a click on a board with the board as act leaves it. A refusal
// is returned, to be explained, unless the message turns out to be behind.
func (c *call) onBoard(ctx context.Context, act func() (m *game.Match, cursor string, err error)) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, _ := c.boards.lockWithin(ctx, key, queuePatience) // without it, a slow upload is in the way
	if unlock != nil {
		defer unlock()
	}
	m, cursor, err := act()
	if _, refused := errors.AsType[*game.Refusal](err); err != nil {
		if !refused || m == nil || !c.behind(key, m) {
			return err
		}
		cursor = ""
	}
	if unlock == nil {
		return c.showLate(ctx, key, m.Version, cursor)
	}
	return c.showMatch(ctx, key, m, cursor)
}

// showLate waits for the board, and then shows the match as it is by that time.
func (c *call) showLate(ctx context.Context, key boardKey, version int, cursor string) error {
	if err := c.reply.Defer(ctx); err != nil {
		return err
	}
	unlock, err := c.boards.lock(ctx, key)
	if err != nil {
		return nil // what was played is stored, and the reconciler will draw it
	}
	defer unlock()
	m, err := c.Service.Match(ctx, key.subject)
	if err != nil {
		return err
	}
	if m.Version != version {
		cursor = ""
	}
	return c.showMatch(ctx, key, m, cursor)
}

// versionClicked is the version on the clicked message, as Discord has it. One without controls counts as old.
func (c *call) versionClicked() int {
	onMessage, _ := parseControl(c.in.Shown)
	return onMessage.version
}

// behind reports that the clicked message does not show the match as it is.
// The second of two quick clicks carries an old message too, but then recent knows better.
func (c *call) behind(key boardKey, m *game.Match) bool {
	last, _ := c.boards.recent.Peek(key)
	return c.versionClicked() < m.Version && (last.stranded || last.message != c.in.Message || last.shown != c.fingerprint(m))
}

func (c *call) showMatch(ctx context.Context, key boardKey, m *game.Match, cursor string) (err error) {
	if m.Status == game.Running && m.Players.In(key.room) == 0 && m.SeatOf(c.actor()) != game.Nobody {
		// They use a board that the bot had given up, so it is theirs again.
		if m, err = c.Service.Relocate(ctx, m.ID, c.actor(), c.place()); err != nil {
			return err
		}
	}
	if m, err = c.boards.creditUnseenTurn(ctx, m, key.room, c.versionClicked()); err != nil {
		return err
	}
	return c.show(ctx, key, c.fingerprint(m), c.boardMessage(m, store.Board{Room: key.room, TokenOnly: c.in.TokenOnly}, cursor))
}

// show answers with a new state of the clicked board, whose lock is held.
func (c *call) show(ctx context.Context, key boardKey, shown string, m discord.Message) error {
	m.Pings = nil
	result := drawn{message: c.in.Message, shown: shown, handle: c.in.Original()}
	err := c.reply.Update(ctx, m)
	if err != nil {
		result = drawn{message: c.in.Message}
		c.boards.notePause(key, err)
	}
	c.boards.recent.Add(key, result)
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
	before := c.boards.lastDrawn(old)
	if s.match != nil && !old.Spectator {
		m, err := c.boards.creditUnseenTurn(ctx, s.match, key.room, before.version())
		if err != nil {
			return err
		}
		s = c.boards.ofMatch(m)
	}
	board := old
	board.TokenOnly = c.in.TokenOnly
	// After a crash the bot must not go on drawing a message that people have left, nor try a channel that it is not in.
	if old.Message != "" || board.TokenOnly {
		c.boards.recent.Remove(key)
		pending := store.Board{Subject: id, Room: key.room, Due: time.Now().Add(sweepGap * c.Pace), TokenOnly: board.TokenOnly}
		if err := c.Store.SetMessage(ctx, pending); err != nil {
			return err
		}
	}
	var handle discord.Handle
	if board.Message, handle, err = c.reply.Post(ctx, s.draw(board, old.Message == "")); err != nil {
		return err
	}
	if board.Shown = s.shown; !discord.Newer(board.Message, old.Message) { // the interaction came twice, with a restart between
		board.Shown = unsure
	}
	c.boards.recent.Add(key, drawn{message: board.Message, shown: board.Shown, handle: handle})
	if err := c.Store.SetMessage(ctx, board); err != nil {
		c.Log.Warn("a board will be stored later", "error", err)
	}
	if old.Message != "" && old.Message != board.Message && !before.stranded {
		signpost := discord.Message{Content: s.language.T("board.moved", "Link", link(c.place(), board.Message))}
		_ = c.boards.edit(ctx, old, &before, signpost) // its buttons work on
	}
	return nil
}
