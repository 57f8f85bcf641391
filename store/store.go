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

// Open connects and brings the schema up to date. It leaves a database from a newer release untouched.
func Open(ctx context.Context, url string) (*Store, error) {
	if IsPostgres(url) {
		_, rest := splitScheme(url)
		return openPostgres(ctx, "postgres:"+rest)
	}
	path, err := SQLiteFile(url)
	if err != nil {
		return nil, err
	}
	_, maxPages, _ := strings.Cut(url, MaxPagesSetting)
	s, err := openSQLite(ctx, path, maxPages)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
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
