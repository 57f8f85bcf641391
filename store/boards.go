package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// BoardKey names a board: the message that shows a match or a tournament in one room.
type BoardKey struct {
	Subject game.ID
	Room    game.Room
}

// Board is what is stored of one.
type Board struct {
	BoardKey
	// Generation rises with each write, and is 0 for a board without a row.
	Generation int
	Spectator  bool
	Language   string // a spectator's; players' boards use the match's
	Message    string // empty until it is posted
	Shown      string // a fingerprint of what the message shows
	Revision   int    // the subject's revision that it has caught up with
	Notice     string // a ping that is still up
	Noticed    int    // the serial of the last call that was made
	// Superseded says that the board needs a new message.
	Superseded bool
	// TokenOnly says that the bot is not in the room, and has only interactions' tokens to draw with.
	TokenOnly bool
	// Stranded says that Discord has refused to draw Shown.
	Stranded bool
	// Due is the earliest time for its next drawing. At Recheck it is drawn whatever it is said to show, and at Expires the row goes.
	Due, Recheck, Expires time.Time
}

// Boards returns a subject's boards, the players' first.
func (r *Reader) Boards(ctx context.Context, subject game.ID) ([]Board, error) {
	return collect(ctx, r, func(rows *sql.Rows, b *Board) error {
		var due, recheck, expires int64
		err := rows.Scan(&b.Room, &b.Generation, &b.Spectator, &b.Language, &b.Message, &b.Shown, &b.Revision, &b.Notice, &b.Noticed,
			&b.Superseded, &b.TokenOnly, &b.Stranded, &due, &recheck, &expires)
		b.Subject, b.Due, b.Recheck, b.Expires = subject, timeOrZero(due), timeOrZero(recheck), timeOrZero(expires)
		return err
	}, `SELECT room, generation, spectator = 1, language, message_id, shown, revision, notice_id, noticed,
			superseded = 1, token_only = 1, stranded = 1, due_at, recheck_at, expires_at
		FROM boards WHERE subject = $1 ORDER BY spectator`, string(subject))
}

// addBoard gives a room that players have come to a board that is still to be drawn.
func (tx *Tx) addBoard(ctx context.Context, subject game.ID, room game.Room) error {
	return tx.exec(ctx, `INSERT INTO boards (subject, room) VALUES ($1, $2) ON CONFLICT (subject, room)
		DO UPDATE SET generation = boards.generation + 1, spectator = 0, language = '', shown = '', revision = 0`, subject, room)
}

// SaveBoard writes a row as the next generation. It reports false if someone else has written it since b was read.
func (tx *Tx) SaveBoard(ctx context.Context, b Board) (bool, error) {
	if b.Generation == 0 {
		const insert = `INSERT INTO boards (subject, room, generation) VALUES ($1, $2, 0) ON CONFLICT DO NOTHING`
		if err := tx.exec(ctx, insert, b.Subject, b.Room); err != nil {
			return false, err
		}
	}
	return tx.changed(ctx, `UPDATE boards SET generation = generation + 1, message_id = $4, shown = $5, revision = $6, notice_id = $7,
			noticed = $8, superseded = $9, token_only = $10, stranded = $11, due_at = $12, recheck_at = $13,
			expires_at = $14, claimed_until = 0
		WHERE subject = $1 AND room = $2 AND generation = $3`,
		string(b.Subject), string(b.Room), int64(b.Generation), b.Message, b.Shown, int64(b.Revision), b.Notice, int64(b.Noticed),
		bit(b.Superseded), bit(b.TokenOnly), bit(b.Stranded), millisOrZero(b.Due), millisOrZero(b.Recheck), millisOrZero(b.Expires))
}

// LockBoard reports that nobody has written a row since b was read, and keeps it so until the transaction ends.
func (tx *Tx) LockBoard(ctx context.Context, b Board) (bool, error) {
	return tx.changed(ctx, `UPDATE boards SET generation = $3 WHERE subject = $1 AND room = $2 AND generation = $3`,
		b.Subject, b.Room, b.Generation)
}

// DropBoard deletes a row. It reports false if someone else has written it since b was read.
func (tx *Tx) DropBoard(ctx context.Context, b Board) (bool, error) {
	return tx.changed(ctx, `DELETE FROM boards WHERE subject = $1 AND room = $2 AND generation = $3`, b.Subject, b.Room, b.Generation)
}

// LaggingBoards returns unclaimed boards that are behind a change made before a time, or whose recheck or expiry has come.
func (r *Reader) LaggingBoards(ctx context.Context, now, changedBefore time.Time, limit int) ([]BoardKey, error) {
	const lags = ` s ON s.id = b.subject WHERE b.claimed_until <= $1 AND b.due_at <= $1 AND (b.recheck_at BETWEEN 1 AND $1
		OR b.expires_at BETWEEN 1 AND $1 AND b.recheck_at = 0 OR b.revision < s.revision AND s.changed_at <= $2)`
	const matches, tournaments = `SELECT subject, room FROM boards b JOIN matches`, `SELECT subject, room FROM boards b JOIN tournaments`
	return collect(ctx, r, func(rows *sql.Rows, key *BoardKey) error { return rows.Scan(&key.Subject, &key.Room) },
		matches+lags+` UNION ALL `+tournaments+lags+` LIMIT $3`, now.UnixMilli(), changedBefore.UnixMilli(), limit)
}

// StrandedIn returns the subjects whose boards in a room could not be drawn.
func (r *Reader) StrandedIn(ctx context.Context, room game.Room) ([]game.ID, error) {
	return r.ids(ctx, `SELECT subject FROM boards WHERE room = $1 AND stranded = 1`, room)
}

// ClaimBoard keeps other sweeps off a board until a time, or until it is saved. It reports false if another has it.
func (tx *Tx) ClaimBoard(ctx context.Context, key BoardKey, now, until time.Time) (bool, error) {
	const free = `SELECT subject, room FROM boards WHERE subject = $1 AND room = $2 AND claimed_until <= $3`
	return tx.changed(ctx, `UPDATE boards SET claimed_until = $4 WHERE (subject, room) IN (`+free+tx.skipLocked()+`)`,
		key.Subject, key.Room, now.UnixMilli(), until.UnixMilli())
}

// DoubtBoards has the boards of all that has changed since a time drawn at once, and again at recheck. It skips those marked so already.
func (tx *Tx) DoubtBoards(ctx context.Context, changedSince, recheck time.Time) error {
	return tx.exec(ctx, `UPDATE boards SET generation = generation + 1, shown = RTRIM(shown, '?') || '?', revision = 0, recheck_at = $2
		WHERE recheck_at < $2 AND $1 <= COALESCE(
			(SELECT changed_at FROM matches WHERE id = subject), (SELECT changed_at FROM tournaments WHERE id = subject))`,
		changedSince.UnixMilli(), recheck.UnixMilli())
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

// Spectators returns the rooms that follow a match.
func (r *Reader) Spectators(ctx context.Context, id game.ID) ([]game.Room, error) {
	return collect(ctx, r, func(rows *sql.Rows, room *game.Room) error { return rows.Scan(room) },
		`SELECT room FROM boards WHERE subject = $1 AND spectator = 1`, id)
}

func timeOrZero(millis int64) time.Time {
	if millis <= 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis)
}

func millisOrZero(t time.Time) int64 { return max(t.UnixMilli(), 0) }

func bit(set bool) int64 {
	if set {
		return 1
	}
	return 0
}

// MakeDue has the clock look at a match whose deadline has passed, without waiting for a claim on it to end.
func (tx *Tx) MakeDue(ctx context.Context, m *game.Match) error {
	return tx.exec(ctx, `UPDATE matches SET due_at = $3 WHERE id = $1 AND revision = $2`, m.ID, m.Revision, m.Deadline)
}
