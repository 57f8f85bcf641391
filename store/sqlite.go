package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"kickabout/game"
)

const sqliteReaders = 4

func connectSQLite(path string, settings url.Values) (*sql.DB, error) {
	return sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+"?"+settings.Encode())
}

func openSQLite(ctx context.Context, path string, purpose access) (_ *Store, err error) {
	// Neither mode creates a file, so a later connection cannot replace a deleted database with an empty one.
	settings := url.Values{"mode": {"rw"}}
	settings["_pragma"] = []string{"busy_timeout(1000)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(ON)"}
	if purpose == toRead {
		settings.Set("mode", "ro")
	} else if err := createIfAbsent(path); err != nil {
		return nil, err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	guard := &fileGuard{path: path}
	if purpose == toServe { // before the file is opened, since a restore may be about to replace it
		if guard.claim, err = claim(ctx, path); err != nil {
			return nil, err
		}
	}
	db, err := connectSQLite(path, settings)
	if err != nil {
		return nil, errors.Join(err, guard.release())
	}
	db.SetMaxOpenConns(sqliteReaders + 1)
	db.SetMaxIdleConns(sqliteReaders + 1)
	s := &Store{db: db, path: path, Reader: Reader{runner: newPrepared(db.PrepareContext, guard.lost)}}
	if s.backend, err = prepareSQLite(ctx, db, guard, purpose); err != nil {
		return nil, errors.Join(err, db.Close(), guard.release())
	}
	return s, nil
}

func createIfAbsent(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// checkWritable must not be called by a process that writes, because closing a file drops SQLite's locks on it.
func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

func prepareSQLite(ctx context.Context, db *sql.DB, guard *fileGuard, purpose access) (backend, error) {
	provider, err := migrations(goose.DialectSQLite3, db)
	if err != nil {
		return nil, err
	}
	if err := examine(ctx, db, provider, sqliteTables, purpose); err != nil || purpose == toRead {
		return readOnly{db}, err
	}
	if purpose != toDraft {
		tidyBeside(guard.path)
		if err := copyBeforeMigrating(ctx, db, provider, guard.path); err != nil {
			return nil, err
		}
	}
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return nil, err
	}
	if _, err := provider.Up(ctx); err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	if err := guard.begin(ctx, conn); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return newSQLiteWriter(db, conn, guard), nil
}

// Size returns how many bytes of a SQLite file are in use, which is about the size of a backup.
func (s *Store) Size(ctx context.Context) (int64, error) { return s.usedBytes(ctx) }

func (r *Reader) usedBytes(ctx context.Context) (size int64, err error) {
	const used = `SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size`
	err = r.row(ctx, used).Scan(&size)
	return size, err
}

// readOnly is the backend of a database that is only read.
type readOnly struct{ db *sql.DB }

func (readOnly) update(context.Context, func(*Tx) error) error {
	return errors.New("the database is open for reading only")
}

func (readOnly) listen(ctx context.Context, _ func(game.ID)) { <-ctx.Done() }

func (r readOnly) close() error { return r.db.Close() }
