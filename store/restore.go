package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
)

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

// Replace puts the file that prepare makes in the place of a SQLite database, and keeps any bot from starting meanwhile.
// It returns where the replaced file is kept, if there was one.
func Replace(path string, prepare func(next string) error) (kept string, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	claim := flock.New(path + "-lock")
	if free, err := claim.TryLock(); err != nil {
		return "", fmt.Errorf("%s cannot be locked: %w", path, err)
	} else if !free {
		return "", errors.New(path + " is in use; stop the bot first")
	}
	defer func() { err = errors.Join(err, claim.Unlock()) }()
	folder, err := os.MkdirTemp(filepath.Dir(path), ".restoring-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	next := filepath.Join(folder, "next.db")
	if err := prepare(next); err != nil {
		return "", err
	}
	if kept, err = moveAside(path); err != nil {
		return "", err
	}
	return kept, os.Rename(next, path)
}

// moveAside takes the log along, which holds the latest moves and would damage any other file.
func moveAside(path string) (kept string, err error) {
	name := path + time.Now().UTC().Format(".replaced-20060102-150405.000")
	for _, part := range []string{"", "-wal", "-shm"} {
		switch err := os.Rename(path+part, name+part); {
		case err == nil:
			kept = name
		case !errors.Is(err, fs.ErrNotExist):
			return "", err
		}
	}
	return kept, nil
}

// copyBeforeMigrating leaves a file that the release before can open.
func copyBeforeMigrating(ctx context.Context, db *sql.DB, provider *goose.Provider, path string) error {
	stored, latest, err := provider.GetVersions(ctx)
	if err != nil || stored == 0 || stored == latest {
		return err
	}
	if err := snapshot(ctx, db, fmt.Sprintf("%s.schema-%d", path, stored)); err != nil {
		return fmt.Errorf("it was not upgraded, because it could not be copied first: %w", err)
	}
	return nil
}
