package bot

import (
	"context"
	"errors"
	"time"

	boardservice "kickabout/service/boards"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
)

// queuePatience is how long a click waits its turn at a board before it is played anyway.
const queuePatience = time.Second

// answerClick answers a click on a board with the board as act leaves it. A refusal
// is returned, to be explained, unless the message turns out to be behind.
func (b *boards) answerClick(ctx context.Context, c *call, act func() (*access.View, error)) error {
	key := boardKey{c.control.subject, c.room()}
	unlock, _ := b.lockWithin(ctx, key, queuePatience) // without it, a slow upload is in the way
	if unlock != nil {
		defer unlock()
	}
	m, err := act()
	if _, refused := errors.AsType[*game.Refusal](err); err != nil && (!refused || m == nil || !b.behind(c, key, m)) {
		return err
	}
	if unlock == nil {
		return b.answerLate(ctx, c, key, m)
	}
	return b.answerWithMatch(ctx, c, key, m)
}

// answerLate waits for the board, and then shows the match as it is by that time.
func (b *boards) answerLate(ctx context.Context, c *call, key boardKey, played *access.View) error {
	if err := c.reply.Defer(ctx); err != nil {
		return err
	}
	unlock, err := b.lock(ctx, key)
	if err != nil {
		return nil // what was played is stored, and the reconciler will draw it
	}
	defer unlock()
	m, err := c.service.Matches.Get(ctx, c.who, key.subject)
	if err != nil {
		return err
	}
	if m.Version == played.Version {
		m.Cursor, m.Hint = played.Cursor, played.Hint
	}
	return b.answerWithMatch(ctx, c, key, m)
}

// versionClicked is the version on the clicked message, as Discord has it. One without controls counts as old.
func versionClicked(c *call) int {
	onMessage, _ := parseControl(c.in.Shown)
	return onMessage.version
}

// behind reports that the clicked message does not show the match as it is.
// The second of two quick clicks carries an old message too, but then recent knows better.
func (b *boards) behind(c *call, key boardKey, m *access.View) bool {
	last, _ := b.recent.Peek(key)
	return versionClicked(c) < m.Version && (last.stranded || last.message != c.in.Message || last.shown != fingerprint(m))
}

func (b *boards) answerWithMatch(ctx context.Context, c *call, key boardKey, m *access.View) (err error) {
	cursor, hint := m.Cursor, m.Hint
	if m.Status == game.Running && m.Players.In(key.room) == 0 && m.Own != 0 {
		// They use a board that the bot had given up, so it is theirs again.
		if m, err = c.service.Matches.MoveHere(ctx, c.who, m.ID); err != nil {
			return err
		}
	}
	if m, err = b.creditUnseenTurn(ctx, m, key.room, versionClicked(c)); err != nil {
		return err
	}
	m.Cursor, m.Hint = cursor, hint
	return b.answerWith(ctx, c, key, fingerprint(m), b.show.boardMessage(m, boardservice.Board{Room: key.room, TokenOnly: c.in.TokenOnly}))
}

// answerWith answers with a new state of the clicked board, whose lock is held.
func (b *boards) answerWith(ctx context.Context, c *call, key boardKey, shown string, m discord.Message) error {
	m.Pings = nil
	result := drawn{message: c.in.Message, shown: shown, handle: c.in.Original()}
	err := c.reply.Update(ctx, m)
	if err != nil {
		result = drawn{message: c.in.Message}
		b.notePause(key, err)
	}
	b.recent.Add(key, result)
	b.changed(key.subject)
	return err
}

// postMatch answers with the board of the match that act returns, as this room's board from now on.
func (b *boards) postMatch(ctx context.Context, c *call, act func() (*access.View, error)) error {
	return b.postSubject(ctx, c, func() (game.ID, error) {
		m, err := act()
		if err != nil {
			return "", err
		}
		return m.ID, nil
	})
}

// postSubject is postMatch for a tournament too.
func (b *boards) postSubject(ctx context.Context, c *call, act func() (game.ID, error)) error {
	if err := b.checkChannel(ctx, c); err != nil {
		return err
	}
	b.expect(c.room(), 1)
	defer b.expect(c.room(), -1)
	id, err := act()
	if err != nil {
		return err
	}
	r := &redraw{boards: b, key: boardKey{id, c.room()}}
	unlock, err := b.lock(ctx, r.key)
	if err != nil {
		return err
	}
	defer b.changed(id)
	defer unlock()
	if r.board, err = b.stored(ctx, r.key); err != nil {
		return err
	}
	if err := r.load(ctx); err != nil {
		return err
	}
	if err := r.creditTurn(ctx, r.last.version()); err != nil {
		return err
	}
	return r.postAsAnswer(ctx, c)
}

func (r *redraw) postAsAnswer(ctx context.Context, c *call) (err error) {
	old, board := r.board, r.board
	board.TokenOnly = c.in.TokenOnly
	// After a crash the bot must not go on drawing a message that people have left, nor try a channel that it is not in.
	if old.Message != "" || board.TokenOnly {
		r.recent.Remove(r.key)
		pending := boardservice.Board{Subject: r.key.subject, Room: r.key.room, Due: time.Now().Add(sweepGap * r.pace), TokenOnly: board.TokenOnly}
		if err := r.records.SetMessage(ctx, pending); err != nil {
			return err
		}
	}
	var handle discord.Handle
	if board.Message, handle, err = c.reply.Post(ctx, r.subject.draw(board, old.Message == "")); err != nil {
		return err
	}
	board.Shown = r.subject.shown
	if !discord.Newer(board.Message, old.Message) { // the interaction came twice, with a restart between
		board.Shown = unsure
	}
	r.recent.Add(r.key, drawn{message: board.Message, shown: board.Shown, handle: handle})
	if _, err := r.enlist(ctx, board, old.Message, handle); err != nil {
		r.log.Warn("a board will be stored later", "error", err)
	}
	if old.Message != "" && old.Message != board.Message && !r.last.stranded {
		signpost := discord.Message{Content: r.subject.language(r.key.room).T("board.moved", "Link", link(c.who.Place, board.Message))}
		_ = r.edit(ctx, old, &r.last, signpost) // its buttons work on
	}
	return nil
}

// linkTo leads to the viewer's board, or at least to its channel.
func (b *boards) linkTo(ctx context.Context, m *access.View) string {
	place := m.Players[m.Seat].Place
	board, _ := b.stored(ctx, boardKey{m.ID, place.Room})
	return link(place, board.Message)
}
