package store

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"slices"

	"kickabout/game"
)

// erasedMark leads the marks that count a person's erasures, under a hash, so that a restore can repeat those that it would undo.
const erasedMark = "erased "

func erasureOf(user game.UserID) string { return erasedMark + game.Seed(user).Commitment() }

// Erasures is whom a database has erased.
type Erasures struct {
	counts map[string]int64
	seats  []seatKey // all that the first release left of an erasure
}

type seatKey struct {
	match game.ID
	seat  int
}

// Erasures reads them.
func (s *Store) Erasures(ctx context.Context) (Erasures, error) {
	counts, err := s.marksAbove(ctx, erasedMark, 0)
	if err != nil {
		return Erasures{}, err
	}
	e := Erasures{counts: counts}
	e.seats, err = collect(ctx, &s.Reader, func(rows *sql.Rows, k *seatKey) error { return rows.Scan(&k.match, &k.seat) },
		`SELECT match_id, seat FROM seats WHERE role = 'forgotten'`)
	return e, err
}

// ErasedSince returns the people in a SQLite backup whom a later database has erased since it was taken.
func (s *Store) ErasedSince(ctx context.Context, later Erasures) ([]game.UserID, error) {
	own, err := s.marksAbove(ctx, erasedMark, 0)
	if err != nil {
		return nil, err
	}
	tables, err := tableNames(ctx, s.db, sqliteTables)
	if err != nil {
		return nil, err
	}
	everyone := `SELECT user_id FROM seats UNION SELECT user_id FROM standings UNION SELECT user_id FROM notes
		UNION SELECT part.atom FROM tournaments, json_tree(details) part WHERE json_valid(details) AND part.type = 'text'`
	if slices.Contains(tables, "programs") { // an earlier schema has none of these
		everyone += ` UNION SELECT holder FROM passes UNION SELECT user_id FROM bars
			UNION SELECT owner FROM programs UNION SELECT id FROM programs`
	}
	if slices.Contains(tables, "acts") {
		everyone += ` UNION SELECT actor FROM acts UNION SELECT member FROM acts`
	}
	if slices.Contains(tables, "crowns") {
		everyone += ` UNION SELECT holder FROM crowns`
	}
	users, err := collect(ctx, &s.Reader, func(rows *sql.Rows, user *game.UserID) error { return rows.Scan(user) }, everyone)
	if err != nil {
		return nil, err
	}
	users = slices.DeleteFunc(users, func(user game.UserID) bool { return later.counts[erasureOf(user)] <= own[erasureOf(user)] })
	for _, k := range later.seats {
		user, err := s.optional(ctx, `SELECT user_id FROM seats WHERE match_id = $1 AND seat = $2`, k.match, k.seat)
		if err != nil {
			return nil, err
		}
		if user != "" {
			users = append(users, game.UserID(user))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(users))), nil
}

// CarryInto notes the erasures in a SQLite file, for the restore after this one. It leaves the file's schema as it is.
func (e Erasures) CarryInto(ctx context.Context, path string) (err error) {
	db, err := connectSQLite(path, url.Values{"mode": {"rw"}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	const note = `INSERT INTO marks (name, at) VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET at = max(marks.at, $2)`
	for name, count := range e.counts {
		if _, err := tx.ExecContext(ctx, note, name, count); err != nil {
			return errors.Join(err, tx.Rollback())
		}
	}
	return tx.Commit()
}
