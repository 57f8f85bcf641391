package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"kickabout/game"
)

// selectMatch is one statement, so that the seats belong to the same revision.
const selectMatch = `SELECT m.game, status, visibility, m.community, COALESCE(code, ''),
		version, revision, created_at, m.ended_at, COALESCE(due_at, 0),
		CASE seat WHEN 0 THEN details ELSE '' END, CASE seat WHEN 0 THEN log ELSE '' END,
		role, user_id, name, username, level, token_hash, home, s.community, room, taste
	FROM matches m LEFT JOIN seats s ON s.match_id = m.id WHERE m.id = $1 ORDER BY seat`

// seatSettings is what the column taste holds.
type seatSettings struct {
	*game.Preferences
	*game.Background
}

// Match returns a match without its State and Rules.
func (r *Reader) Match(ctx context.Context, id game.ID) (*game.Match, error) {
	m := &game.Match{ID: id}
	var created, ended int64
	var details, log string
	var damage error
	players, err := collect(ctx, r, func(rows *sql.Rows, p *game.Player) error {
		var preferences, seatDetails, seatLog string
		err := rows.Scan(&m.Kind, &m.Status, &m.Visibility, &m.Community, &m.Code,
			&m.Version, &m.Revision, &created, &ended, &m.Due, &seatDetails, &seatLog,
			&p.Role, &p.User, &p.Name, &p.Username, &p.Level, &p.TokenHash, &p.Home, &p.Place.Community, &p.Place.Room, &preferences)
		details, log = details+seatDetails, log+seatLog
		damage = cmp.Or(damage, err, json.Unmarshal([]byte(preferences), &seatSettings{&p.Preferences, &p.Background}))
		return nil
	}, selectMatch, id)
	if err != nil || len(players) == 0 {
		return nil, cmp.Or[error](err, ctx.Err(), game.ErrNotFound)
	}
	m.Players, m.Created = players, time.UnixMilli(created)
	if ended != 0 {
		m.Ended = time.UnixMilli(ended)
	}
	m.Log, err = decodeLog(log)
	if damage = cmp.Or(damage, err, json.Unmarshal([]byte(details), &m.Details)); damage != nil {
		// A query that is cancelled between two rows fails a scan too.
		return nil, cmp.Or[error](ctx.Err(), &Unreadable{Remains: m, Cause: damage.Error()})
	}
	return m, nil
}

// SaveMatch writes m over before, which is nil for a new match. It returns ErrOutdated unless before is the stored revision.
func (tx *Tx) SaveMatch(ctx context.Context, before, m *game.Match) error {
	details, err := json.Marshal(m.Details)
	if err != nil {
		return err
	}
	tx.noteSaved(append(m.Programs(), m.ID)...)
	if before == nil {
		err = tx.insertMatch(ctx, m, string(details))
	} else {
		err = tx.updateMatch(ctx, before, m, string(details))
	}
	if err == nil && (before == nil || seatsDiffer(before, m)) {
		err = tx.saveSeats(ctx, before, m)
	}
	if err == nil && before != nil && before.Status != m.Status && m.Status == game.Finished {
		err = tx.reportMatch(ctx, m, m.ID)
	}
	if err == nil && before != nil && m.Voided && !before.Voided {
		err = tx.retractResult(ctx, m)
	}
	if err == nil {
		err = tx.reportToPanel(ctx, before, m)
	}
	return err
}

func seatsDiffer(a, b *game.Match) bool {
	return a.Status != b.Status || !slices.Equal(a.Rated, b.Rated) || !slices.Equal(a.Players, b.Players)
}

func (tx *Tx) insertMatch(ctx context.Context, m *game.Match, details string) error {
	var pool string
	if m.Seek != nil {
		pool = m.Seek.Pool
	}
	return tx.exec(ctx, `INSERT INTO matches (id, game, status, visibility, community, code, version, revision,
			created_at, changed_at, ended_at, due_at, details, log, pool)
		VALUES ($1, $2, $3, $4, $5, NULLIF($6, ''), $7, $8, $9, $10, $11, $12, $13, $14, NULLIF($15, ''))`,
		m.ID, m.Kind, m.Status, m.Visibility, m.Community, m.Code, m.Version, m.Revision,
		m.Created.UnixMilli(), time.Now().UnixMilli(), endedAt(m), dueAt(m), details, encodeLog(m.Log), pool)
}

func (tx *Tx) updateMatch(ctx context.Context, before, m *game.Match, details string) error {
	saved, err := tx.changed(ctx, `UPDATE matches SET version = $3, revision = $4, changed_at = $5, due_at = $6, details = $7, log = $8
		WHERE id = $1 AND revision = $2`, string(m.ID), int64(before.Revision),
		int64(m.Version), int64(m.Revision), time.Now().UnixMilli(), dueAt(m), details, encodeLog(m.Log))
	switch {
	case err != nil || !saved:
		return cmp.Or(err, ErrOutdated)
	case before.Status == m.Status: // the rest is apart, so that a move leaves its indexes alone
		return nil
	}
	return tx.exec(ctx, `UPDATE matches SET status = $2, code = NULLIF($3, ''), ended_at = $4, pool = NULL WHERE id = $1`,
		m.ID, m.Status, m.Code, endedAt(m))
}

// Discard deletes a match with its seats, or a tournament, and their boards and passes.
func (tx *Tx) Discard(ctx context.Context, id game.ID) error {
	tx.noteSaved(id)
	for _, rows := range []string{
		`passes WHERE match_id`, `boards WHERE subject`, `seats WHERE match_id`, `matches WHERE id`, `tournaments WHERE id`,
		`shares WHERE match_id`, `reviews WHERE match_id`,
	} {
		if err := tx.exec(ctx, `DELETE FROM `+rows+` = $1`, id); err != nil {
			return err
		}
	}
	return nil
}

func dueAt(m *game.Match) sql.NullInt64 { return sql.NullInt64{Int64: int64(m.Due), Valid: m.Due != 0} }

func endedAt(m *game.Match) int64 {
	if !m.Status.Over() {
		return 0
	}
	return m.Ended.UnixMilli()
}

func (tx *Tx) saveSeats(ctx context.Context, before, m *game.Match) error {
	if before != nil {
		if err := tx.exec(ctx, `DELETE FROM seats WHERE match_id = $1`, m.ID); err != nil {
			return err
		}
	}
	ended := endedAt(m)
	if m.Status == game.CalledOff {
		ended = -1
	}
	for seat, p := range m.Players {
		var rating sql.NullFloat64
		if m.Rated != nil && m.Rated[seat] != (game.Change{}) {
			rating = sql.NullFloat64{Float64: m.Rated[seat].To, Valid: true}
		}
		taste, err := json.Marshal(seatSettings{&p.Preferences, &p.Background})
		if err == nil {
			err = tx.exec(ctx, `INSERT INTO seats (match_id, seat, role, user_id, name, username, level, token_hash,
					home, community, room, taste, game, ended_at, rating)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
				m.ID, seat, p.Role, p.User, p.Name, p.Username, p.Level, p.TokenHash,
				p.Home, p.Place.Community, p.Place.Room, string(taste), m.Kind, ended, rating)
		}
		if room := p.Place.Room; err == nil && room != "" && (before == nil || before.Players.In(room) == 0) {
			err = tx.addBoard(ctx, m.ID, room)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
