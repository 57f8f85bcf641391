package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"time"
)

// Replace puts the file that prepare makes in the place of a SQLite database, and keeps any bot from starting meanwhile.
// It returns where the replaced file is kept, if there was one. Killed at any point, it leaves the old or the new database, whole.
func Replace(ctx context.Context, path string, prepare func(next string) error) (kept string, err error) {
	path = resolve(path)
	lock, err := claim(ctx, path)
	if errors.Is(err, errServed) {
		return "", errors.New(path + " is in use; stop the bot first")
	} else if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	kept = path + time.Now().UTC().Format(".replaced-20060102-150405.000")
	err = withDraft(path, path, func(next string) error {
		err := prepare(next)
		for _, step := range swapSteps(ctx, path, next, kept) {
			if err == nil {
				err = step()
			}
		}
		return err
	})
	if _, absent := os.Stat(kept); absent != nil {
		kept = ""
	}
	return kept, err
}

// swapSteps never takes the database's name away: the old file gets a second name, and one rename then replaces it.
func swapSteps(ctx context.Context, path, next, kept string) []func() error {
	return []func() error{
		func() error { return foldLog(ctx, path) },
		func() error { return keepAs(path, kept) },
		// A log that is left belongs to a file that cannot be read, and would damage any other.
		func() error { return ignoreMissing(os.Rename(path+"-wal", kept+"-wal")) },
		func() error { return ignoreMissing(os.Remove(path + "-shm")) },
		func() error {
			MakePrivate(kept, kept+"-wal")
			return renameDurably(next, path)
		},
	}
}

// IsBlank reports that a SQLite file is missing or has no bytes. Opening such a file deletes any log beside it.
func IsBlank(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// foldLog moves the latest commits from the log into the main file, unless that is too damaged.
func foldLog(ctx context.Context, path string) error {
	if IsBlank(path) {
		return nil
	}
	db, err := connectSQLite(path, url.Values{"mode": {"rw"}, "_pragma": {"busy_timeout(1000)"}})
	if err != nil {
		return err
	}
	var busy, logged, moved int
	_ = db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &logged, &moved) // damage is a reason to restore
	if busy != 0 {
		err = errors.New(path + " is in use by another command; let that finish first")
	}
	return errors.Join(err, db.Close(), ctx.Err())
}

// keepAs gives a file a second name, or copies it where the file system has no hard links.
func keepAs(path, kept string) error {
	if ignoreMissing(os.Link(path, kept)) == nil {
		return nil
	}
	old, err := os.Open(path)
	if err != nil {
		return ignoreMissing(err)
	}
	err = withDraft(path, kept, func(draft string) error {
		err := fillDraft(draft, func(file *os.File) error {
			_, err := io.Copy(file, old)
			return err
		})
		if err != nil {
			return err
		}
		return renameDurably(draft, kept)
	})
	return errors.Join(err, old.Close())
}
