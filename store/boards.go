package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Board is a message that shows a match or a tournament in one room.
type Board struct {
	Subject   game.ID
	Room      game.Room
	Spectator bool
	Language  string // a spectator's; players' boards use the match's
	Message   string // empty until it is posted
	Shown     string // what the message shows, led by the version
	Revision  int    // the subject's revision that it has caught up with
	Notice    string // a ping that is still up
	Noticed   int    // the serial of the last call that was made
	Due       time.Time
	// TokenOnly says that the bot is not in the room, and has only interactions' tokens to draw with.
	TokenOnly bool
	// Stranded says that Shown could not be drawn, and that there was no other place for it.
	Stranded bool
}

func (tx *Tx) addBoard(ctx context.Context, subject game.ID, room game.Room) error {
	return tx.exec(ctx, `INSERT INTO boards (subject, room) VALUES ($1, $2)
		ON CONFLICT (subject, room) DO UPDATE SET spectator = 0, language = '', shown = ''`, subject, room)
}

// SetWatching adds or removes a room's spectator board, and returns how many there are.
func (tx *Tx) SetWatching(ctx context.Context, id game.ID, room game.Room, language string, watching bool) (watchers int, err error) {
	if watching {
		err = tx.exec(ctx, `INSERT INTO boards (subject, room, spectator, language) VALUES ($1, $2, 1, $3)
			ON CONFLICT DO NOTHING`, id, room, language)
	} else {
		err = tx.exec(ctx, `DELETE FROM boards WHERE subject = $1 AND room = $2 AND spectator = 1`, id, room)
	}
	if err == nil {
		err = tx.row(ctx, `SELECT COUNT(*) FROM boards WHERE subject = $1 AND spectator = 1`, id).Scan(&watchers)
	}
	return watchers, err
}

// Boards returns a subject's boards, the players' first.
func (r *Reader) Boards(ctx context.Context, subject game.ID) ([]Board, error) {
	return collect(ctx, r, func(rows *sql.Rows, b *Board) error {
		var due int64
		err := rows.Scan(&b.Room, &b.Spectator, &b.Language, &b.Message, &b.Shown, &b.Revision, &b.Notice, &b.Noticed, &due,
			&b.TokenOnly, &b.Stranded)
		b.Subject, b.Due = subject, time.UnixMilli(due)
		return err
	}, `SELECT room, spectator = 1, language, message_id, shown, revision, notice_id, noticed, due_at, token_only = 1, stranded = 1
		FROM boards WHERE subject = $1 ORDER BY spectator`, string(subject))
}

// SetMessage makes a message the board of its room. With no message, the board is to be posted once it is due.
func (s *Store) SetMessage(ctx context.Context, b Board) error {
	return s.backend.update(ctx, func(tx *Tx) error { return tx.setMessage(ctx, b) })
}

// OfferMessage is SetMessage, unless the room's board is a newer message. It returns the message that it found there, if any.
func (s *Store) OfferMessage(ctx context.Context, b Board, newer func(message, than string) bool) (found string, err error) {
	err = s.backend.update(ctx, func(tx *Tx) error {
		err := tx.row(ctx, `INSERT INTO boards (subject, room) VALUES ($1, $2)
			ON CONFLICT (subject, room) DO UPDATE SET message_id = boards.message_id RETURNING message_id`, b.Subject, b.Room).Scan(&found)
		if err != nil || newer(found, b.Message) {
			return err
		}
		return tx.setMessage(ctx, b)
	})
	return found, err
}

func (tx *Tx) setMessage(ctx context.Context, b Board) error {
	return tx.exec(ctx, `INSERT INTO boards (subject, room, message_id, shown, token_only) VALUES ($1, $2, $3, $4, $6)
		ON CONFLICT (subject, room) DO UPDATE
		SET message_id = $3, shown = $4, revision = 0, due_at = $5, token_only = $6, stranded = 0`,
		b.Subject, b.Room, b.Message, b.Shown, b.Due.UnixMilli(), bit(b.TokenOnly))
}

// SetNotice records a board's ping.
func (s *Store) SetNotice(ctx context.Context, b Board) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `UPDATE boards SET notice_id = $3, noticed = $4 WHERE subject = $1 AND room = $2`,
			b.Subject, b.Room, b.Notice, b.Noticed)
	})
}

// MarkShown records what boards show, in one transaction. It passes over one whose message has been replaced.
func (s *Store) MarkShown(ctx context.Context, boards []Board) error {
	return s.backend.update(ctx, func(tx *Tx) (err error) {
		for i := 0; i < len(boards) && err == nil; i++ {
			b := boards[i]
			err = tx.exec(ctx, `UPDATE boards SET shown = $4, revision = $5, stranded = $6
				WHERE subject = $1 AND room = $2 AND message_id = $3`,
				string(b.Subject), string(b.Room), b.Message, b.Shown, int64(b.Revision), bit(b.Stranded))
		}
		return err
	})
}

// RetireBoard records what a board shows for good, and leaves it to be found lagging once more at a time.
func (s *Store) RetireBoard(ctx context.Context, b Board, until time.Time) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `UPDATE boards SET shown = $4, revision = 0, due_at = $5 WHERE subject = $1 AND room = $2 AND message_id = $3`,
			b.Subject, b.Room, b.Message, b.Shown, until.UnixMilli())
	})
}

// DropBoard forgets a board that needs no more drawing, unless its message has been replaced.
func (s *Store) DropBoard(ctx context.Context, b Board) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `DELETE FROM boards WHERE subject = $1 AND room = $2 AND message_id = $3`, b.Subject, b.Room, b.Message)
	})
}

// HoldBoard keeps everyone off a board until a time. It fails if someone else
// has done so since b was read, so only one process draws it.
func (s *Store) HoldBoard(ctx context.Context, b Board, until time.Time) (held bool, err error) {
	err = s.backend.update(ctx, func(tx *Tx) (err error) {
		held, err = tx.changed(ctx, `UPDATE boards SET due_at = $4 WHERE subject = $1 AND room = $2 AND due_at = $3`,
			b.Subject, b.Room, b.Due.UnixMilli(), until.UnixMilli())
		return err
	})
	return held && err == nil, err
}

// Lagging returns subjects, last changed before a time, with a board that is behind and not held.
func (r *Reader) Lagging(ctx context.Context, now, changedBefore time.Time, limit int) ([]game.ID, error) {
	const lags = ` s ON s.id = b.subject WHERE b.revision < s.revision AND b.due_at <= $1 AND s.changed_at <= $2`
	const matches, tournaments = `SELECT subject FROM boards b JOIN matches`, `SELECT subject FROM boards b JOIN tournaments`
	return r.ids(ctx, matches+lags+` UNION `+tournaments+lags+` LIMIT $3`, now.UnixMilli(), changedBefore.UnixMilli(), limit)
}

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// Spectators returns the rooms that follow a match.
func (r *Reader) Spectators(ctx context.Context, id game.ID) ([]game.Room, error) {
	return collect(ctx, r, func(rows *sql.Rows, room *game.Room) error { return rows.Scan(room) },
		`SELECT room FROM boards WHERE subject = $1 AND spectator = 1`, id)
}
