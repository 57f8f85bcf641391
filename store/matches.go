package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"kickabout/game"
)

// Match implements game.Reader.
func (s *session) Match(ctx context.Context, id game.ID) (*game.Match, error) {
	m := &game.Match{ID: id}
	var created, ended int64
	var details, log string
	// One statement, so that the seats belong to the same revision.
	players, err := collect(ctx, s, func(rows *sql.Rows, p *game.Player) error {
		var taste, seatDetails, seatLog string
		err := rows.Scan(&m.Kind, &m.Status, &m.Visibility, &m.Community, &m.Code, &m.Version, &m.Revision, &created, &ended, &m.Due, &seatDetails, &seatLog,
			&p.Role, &p.User, &p.Name, &p.Username, &p.Level, &p.TokenHash, &p.Home, &p.Place.Community, &p.Place.Room, &taste)
		details, log = details+seatDetails, log+seatLog
		return errors.Join(err, json.Unmarshal([]byte(taste), &p.Taste))
	}, `SELECT m.game, status, visibility, m.community, COALESCE(code, ''), version, revision, created_at, m.ended_at, COALESCE(due_at, 0),
			CASE seat WHEN 0 THEN details ELSE '' END, CASE seat WHEN 0 THEN log ELSE '' END,
			role, user_id, name, username, level, token_hash, home, s.community, room, taste
		FROM matches m JOIN seats s ON s.match_id = m.id WHERE m.id = $1 ORDER BY seat`, id)
	if err != nil {
		return nil, err
	}
	if len(players) == 0 {
		return nil, game.ErrNotFound
	}
	m.Players, m.Created = players, time.UnixMilli(created)
	if ended != 0 {
		m.Ended = time.UnixMilli(ended)
	}
	m.Log, err = decodeLog(log)
	return m, errors.Join(err, json.Unmarshal([]byte(details), &m.Details))
}

// SaveMatch implements game.Tx.
func (s *session) SaveMatch(ctx context.Context, before, m *game.Match) error {
	details, err := json.Marshal(m.Details)
	if err != nil {
		return err
	}
	due, now := sql.NullInt64{Int64: int64(m.Due), Valid: m.Due != 0}, time.Now().UnixMilli()
	if before == nil {
		err = s.exec(ctx, `INSERT INTO matches VALUES ($1, $2, $3, $4, $5, NULLIF($6, ''), $7, $8, $9, $10, $11, $12, $13, $14)`,
			m.ID, m.Kind, m.Status, m.Visibility, m.Community, m.Code, m.Version, m.Revision, m.Created.UnixMilli(), now, endedAt(m), due, string(details), encodeLog(m.Log))
	} else if saved, failure := s.changed(ctx, `UPDATE matches SET version = $3, revision = $4, changed_at = $5, due_at = $6, details = $7, log = $8 WHERE id = $1 AND revision = $2`,
		string(m.ID), int64(before.Revision), int64(m.Version), int64(m.Revision), now, due, string(details), encodeLog(m.Log)); failure != nil {
		return failure
	} else if !saved {
		return game.ErrOutdated
	} else if before.Status != m.Status { // apart, so that a move leaves these indexes alone
		err = s.exec(ctx, `UPDATE matches SET status = $2, code = NULLIF($3, ''), ended_at = $4 WHERE id = $1`, m.ID, m.Status, m.Code, endedAt(m))
	}
	if err == nil && (before == nil || before.Status != m.Status || !slices.Equal(before.Players, m.Players)) {
		err = s.saveSeats(ctx, before, m)
	}
	// Notifying puts all commits in one line, so it is kept to matches that can have streams.
	if err == nil && s.postgres && (m.Visibility == game.Public || m.Players.With(game.Program) != 0) {
		err = s.exec(ctx, `SELECT pg_notify('matches', $1)`, m.ID)
	}
	return err
}

func endedAt(m *game.Match) int64 {
	if !m.Status.Over() {
		return 0
	}
	return m.Ended.UnixMilli()
}

func (s *session) saveSeats(ctx context.Context, before, m *game.Match) error {
	if before != nil {
		if err := s.exec(ctx, `DELETE FROM seats WHERE match_id = $1`, m.ID); err != nil {
			return err
		}
	}
	ended := endedAt(m)
	if m.Status == game.CalledOff {
		ended = -1
	}
	for seat, p := range m.Players {
		var rating sql.NullFloat64
		if m.Rated != nil {
			rating = sql.NullFloat64{Float64: m.Rated[seat].To, Valid: true}
		}
		taste, err := json.Marshal(p.Taste)
		if err == nil {
			err = s.exec(ctx, `INSERT INTO seats VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`,
				m.ID, seat, p.Role, p.User, p.Name, p.Username, p.Level, p.TokenHash, p.Home, p.Place.Community, p.Place.Room, string(taste), m.Kind, ended, rating)
		}
		if room := p.Place.Room; err == nil && room != "" && (before == nil || before.Players.In(room) == 0) {
			err = s.addBoard(ctx, m.ID, room)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Revision implements game.Store.
func (s *Store) Revision(ctx context.Context, id game.ID) (revision int, err error) {
	err = s.row(ctx, `SELECT revision FROM matches WHERE id = $1`, string(id)).Scan(&revision)
	return revision, err
}

// MatchByCode implements game.Store.
func (s *Store) MatchByCode(ctx context.Context, code game.Code) (id game.ID, err error) {
	err = s.row(ctx, `SELECT id FROM matches WHERE code = $1`, code).Scan(&id)
	return id, err
}

// CountOpen implements game.Tx.
func (s *session) CountOpen(ctx context.Context, user game.UserID) (n int, err error) {
	if err := s.lock(ctx, "user "+string(user)); err != nil {
		return 0, err
	}
	err = s.row(ctx, `SELECT COUNT(DISTINCT match_id) FROM seats WHERE user_id = $1 AND user_id <> '' AND ended_at = 0 AND role = 'person'`, user).Scan(&n)
	return n, err
}

// ClaimDue implements game.Store.
func (s *Store) ClaimDue(ctx context.Context, now, lease game.Instant, limit int) (ids []game.ID, err error) {
	const due = `SELECT id FROM matches WHERE due_at <= $1 ORDER BY due_at LIMIT $2`
	if ids, err = s.ids(ctx, due, now, 1); len(ids) == 0 { // mostly nothing is, and reading is cheaper
		return nil, err
	}
	err = s.backend.update(ctx, func(tx *session) (err error) {
		ids, err = tx.ids(ctx, `UPDATE matches SET due_at = $3 WHERE id IN (`+due+tx.skipLocked()+`) RETURNING id`, now, limit, lease)
		return err
	})
	if err != nil {
		return nil, err
	}
	return ids, nil
}

// Find implements game.Store.
func (s *Store) Find(ctx context.Context, q game.Query) (ids []game.ID, total int, err error) {
	const (
		own       = ` FROM seats WHERE user_id = $1 AND user_id <> '' AND ended_at `
		page      = ` LIMIT $2 OFFSET $3`
		published = ` FROM matches WHERE visibility = 'public' AND $1 IN ('', game) AND $2 IN ('', status)`
	)
	switch q.Shelf {
	case game.OwnLive:
		ids, err = s.ids(ctx, `SELECT id FROM matches WHERE id IN (SELECT match_id`+own+`= 0) ORDER BY created_at DESC, id`+page, q.User, q.Limit, q.Offset)
		return ids, len(ids), err
	case game.OwnHistory:
		ids, err = s.ids(ctx, `SELECT match_id`+own+`> 0 ORDER BY ended_at DESC, match_id DESC`+page, q.User, q.Limit, q.Offset)
		return slices.Compact(ids), 0, err // pass-and-play has two seats
	case game.Published:
		if ids, err = s.ids(ctx, `SELECT id`+published+` ORDER BY created_at DESC, id DESC LIMIT $3 OFFSET $4`, q.Kind, q.Status, q.Limit, q.Offset); err == nil {
			err = s.row(ctx, `SELECT COUNT(*)`+published, q.Kind, q.Status).Scan(&total)
		}
	default:
		live := ` FROM matches WHERE community = $1 AND ended_at = 0`
		if q.Shelf == game.Lobby {
			live += ` AND visibility <> 'private'`
		}
		if q.Status == game.Running {
			live += ` AND status = 'running'`
		}
		if ids, err = s.ids(ctx, `SELECT id`+live+` ORDER BY status, created_at, id`+page, q.Community, q.Limit, q.Offset); err == nil {
			err = s.row(ctx, `SELECT COUNT(*)`+live, q.Community).Scan(&total)
		}
	}
	return ids, total, err
}
