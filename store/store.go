// Package store keeps everything in SQLite or PostgreSQL. Both run the same
// SQL and the same migrations; they differ in how they commit and lock.
package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"

	"github.com/pressly/goose/v3"

	"kickabout/game"
)

// Store implements game.Store, and keeps the bot's boards.
type Store struct {
	session
	db      *sql.DB
	backend backend
}

// backend is what differs between the databases.
type backend interface {
	update(ctx context.Context, change func(*session) error) error
	listen(ctx context.Context, changed func(game.ID))
	close() error
}

// IsPostgres reports whether a DATABASE_URL names PostgreSQL rather than a SQLite file.
func IsPostgres(url string) bool {
	return strings.HasPrefix(url, "postgres://") || strings.HasPrefix(url, "postgresql://")
}

// Open connects and brings the schema up to date. It leaves a database from a newer release untouched.
func Open(ctx context.Context, url string) (*Store, error) {
	if IsPostgres(url) {
		return openPostgres(ctx, url)
	}
	if scheme, _, found := strings.Cut(url, "://"); found {
		return nil, fmt.Errorf("DATABASE_URL must be a file path or start with postgres://, not %s://", scheme)
	}
	s, err := openSQLite(ctx, url)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", url, err)
	}
	return s, nil
}

// Close waits for writes under way and disconnects.
func (s *Store) Close() error { return errors.Join(s.backend.close(), s.db.Close()) }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return s.row(ctx, `SELECT COUNT(*) FROM marks`).Scan(&n)
}

// Update implements game.Store.
func (s *Store) Update(ctx context.Context, change func(game.Tx) error) error {
	return s.backend.update(ctx, func(tx *session) error { return change(tx) })
}

// Listen implements game.Store.
func (s *Store) Listen(ctx context.Context, changed func(game.ID)) { s.backend.listen(ctx, changed) }

//go:embed migrations/*.sql
var migrationFiles embed.FS

// ErrNewer says that the database was written by a later release.
var ErrNewer = errors.New("it was written by a newer release of Kickabout; upgrade, or restore a backup")

func migrations(dialect goose.Dialect, db *sql.DB, options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, db, files, options...)
}

// refuseNewer reads the schema version without writing. A database with no version table is new.
func refuseNewer(ctx context.Context, db *sql.DB, provider *goose.Provider, hasTable string) error {
	var tables int
	if err := db.QueryRowContext(ctx, hasTable).Scan(&tables); err != nil || tables == 0 {
		return err
	}
	var stored int64
	if err := db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&stored); err != nil {
		return err
	}
	if sources := provider.ListSources(); stored > sources[len(sources)-1].Version {
		return ErrNewer
	}
	return nil
}

// Beat implements game.Store.
func (s *Store) Beat(ctx context.Context, now time.Time, tolerance time.Duration) (downtime time.Duration, err error) {
	err = s.backend.update(ctx, func(tx *session) error {
		last, err := tx.mark(ctx, "beat", now.UnixMilli())
		if err != nil {
			return err
		}
		total, err := tx.mark(ctx, "downtime", 0)
		if err != nil {
			return err
		}
		if gap := now.UnixMilli() - last; gap > tolerance.Milliseconds() {
			total += gap
		}
		downtime = time.Duration(total) * time.Millisecond
		return errors.Join(tx.setMark(ctx, "beat", max(last, now.UnixMilli())), tx.setMark(ctx, "downtime", total))
	})
	return downtime, err
}

// TakeTurn books the next free moment of a named activity, which all
// processes together do at most once a gap.
func (s *Store) TakeTurn(ctx context.Context, name string, now time.Time, gap time.Duration) (turn time.Time, err error) {
	err = s.backend.update(ctx, func(tx *session) error {
		free, err := tx.mark(ctx, name, 0)
		if err != nil {
			return err
		}
		turn = time.UnixMilli(max(free, now.UnixMilli()))
		return tx.setMark(ctx, name, turn.Add(gap).UnixMilli())
	})
	return turn, err
}

// mark reads and locks a mark, making it if need be.
func (s *session) mark(ctx context.Context, name string, initial int64) (at int64, err error) {
	err = s.row(ctx, `INSERT INTO marks VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET at = marks.at RETURNING at`, name, initial).Scan(&at)
	return at, err
}

func (s *session) setMark(ctx context.Context, name string, at int64) error {
	return s.exec(ctx, `UPDATE marks SET at = $2 WHERE name = $1`, name, at)
}
