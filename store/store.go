// Package store keeps everything in SQLite or PostgreSQL. Both run the same
// SQL and the same migrations; they differ in how they commit and lock.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"kickabout/game"
)

// Store is an open database. What does not exist is game.ErrNotFound, and what is damaged an *Unreadable.
type Store struct {
	Reader
	db      *sql.DB
	backend backend
	path    string // of a SQLite file
}

// backend is what differs between the databases.
type backend interface {
	update(ctx context.Context, change func(*Tx) error) error
	listen(ctx context.Context, changed func(game.ID))
	close() error
}

// access is what a database is opened for.
type access uint8

const (
	toWrite access = iota
	toServe
	toRead
	toDraft
)

// Open connects and brings the schema up to date. It leaves a database from a newer release untouched.
func Open(ctx context.Context, url string) (*Store, error) { return open(ctx, url, toWrite) }

// OpenToServe is Open for the bot itself. It refuses a SQLite file that another bot is serving.
func OpenToServe(ctx context.Context, url string) (*Store, error) { return open(ctx, url, toServe) }

// OpenToRead changes nothing, and so leaves an older schema as it is. Without Kickabout's tables it returns ErrEmpty.
func OpenToRead(ctx context.Context, url string) (*Store, error) { return open(ctx, url, toRead) }

// OpenDraft is Open for a copy that is being prepared, and so needs no copy of its own before it is migrated.
func OpenDraft(ctx context.Context, path string) (*Store, error) {
	return openSQLite(ctx, path, toDraft)
}

func open(ctx context.Context, url string, purpose access) (*Store, error) {
	if IsPostgres(url) {
		_, rest := splitScheme(url)
		return openPostgres(ctx, "postgres:"+rest, purpose)
	}
	path, err := SQLiteFile(url)
	if err != nil {
		return nil, err
	}
	s, err := openSQLite(ctx, path, purpose)
	if err != nil {
		return nil, fmt.Errorf("database %s: %w", path, err)
	}
	return s, nil
}

// Close waits for writes under way and disconnects.
func (s *Store) Close() error { return s.backend.close() }

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error {
	var n int
	return s.row(ctx, `SELECT COUNT(*) FROM marks WHERE name = 'beat'`).Scan(&n)
}

// CheckWritable returns an error unless the database could be written. It writes nothing.
func (s *Store) CheckWritable(ctx context.Context) error {
	if !s.postgres {
		return checkWritable(s.path)
	}
	var allowed bool
	err := s.row(ctx, `SELECT has_table_privilege('matches', 'UPDATE') AND NOT pg_is_in_recovery()`).Scan(&allowed)
	if err == nil && !allowed {
		return errors.New("this is a standby, or its user may not write")
	}
	return err
}

// Listen reports other processes' changes until ctx ends.
func (s *Store) Listen(ctx context.Context, changed func(game.ID)) { s.backend.listen(ctx, changed) }
