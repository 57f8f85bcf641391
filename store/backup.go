package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/pressly/goose/v3"
)

// Backup writes a consistent copy of a SQLite database to a new file, while it is in use.
func (s *Store) Backup(ctx context.Context, path string) error {
	return s.backUp(ctx, path, func(context.Context, string) error { return nil })
}

// CheckedBackup is Backup, but the copy gets its name only once every page of it has been read.
func (s *Store) CheckedBackup(ctx context.Context, path string) error {
	return s.backUp(ctx, path, CheckFile)
}

func (s *Store) backUp(ctx context.Context, path string, check func(context.Context, string) error) error {
	if s.postgres {
		return errors.New("backup is for SQLite; back PostgreSQL up with pg_dump")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	return withDraft(s.path, path, func(draft string) error {
		if err := copyInto(ctx, s.db, draft); err != nil {
			return err
		}
		if err := check(ctx, draft); err != nil {
			return err
		}
		return renameDurably(draft, path)
	})
}

// snapshot copies an open database to a path, over whatever is there.
func snapshot(ctx context.Context, from runner, database, path string) error {
	return withDraft(database, path, func(draft string) error {
		if err := copyInto(ctx, from, draft); err != nil {
			return err
		}
		return renameDurably(draft, path)
	})
}

func copyInto(ctx context.Context, from runner, draft string) error {
	return fillDraft(draft, func(*os.File) error {
		if _, err := from.ExecContext(ctx, `VACUUM INTO $1`, draft); err != nil {
			return err
		}
		return unstamp(ctx, draft)
	})
}

// CheckFile reads every page of a SQLite file, and returns an error unless it is a sound database that this release can open.
func CheckFile(ctx context.Context, path string) error {
	s, err := openSQLite(ctx, path, toRead)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var verdict string
	if err = s.row(ctx, `PRAGMA integrity_check(1)`).Scan(&verdict); err == nil && verdict != "ok" {
		err = errors.New(verdict)
	}
	if err != nil {
		err = fmt.Errorf("%s is damaged: %w", path, err)
	}
	return errors.Join(err, s.Close())
}

// copyBeforeMigrating leaves a file that the release before can open.
func copyBeforeMigrating(ctx context.Context, db *sql.DB, provider *goose.Provider, path string) error {
	stored, latest, err := provider.GetVersions(ctx)
	if err != nil || stored == 0 || stored == latest {
		return err
	}
	if err := snapshot(ctx, db, path, fmt.Sprintf("%s.schema-%d", path, stored)); err != nil {
		return fmt.Errorf("it was not upgraded, because it could not be copied first: %w", err)
	}
	return nil
}
