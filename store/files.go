package store

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

// claimPatience outlasts another process's look at the lock.
const claimPatience = 250 * time.Millisecond

var errServed = errors.New("another Kickabout is serving this file; stop that one, or move both to PostgreSQL")

// claim takes the lock that only one bot, or one restore, can hold.
func claim(ctx context.Context, database string) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, claimPatience)
	defer cancel()
	lock := flock.New(database + "-lock")
	switch _, err := lock.TryLockContext(ctx, claimPatience/10); {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, errServed
	case err != nil:
		return nil, fmt.Errorf("it cannot be locked: %w", err)
	}
	return lock, nil
}

func isServed(database string) bool {
	lock := flock.New(database+"-lock", flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryLock()
	_ = lock.Unlock()          // closing the file releases it in any case
	return err == nil && !free // without the file, nobody serves
}

// resolve follows symbolic links, as far as there is a file.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// KeptFiles lists what restores, rescues and upgrades have kept beside a SQLite file, with the logs that belong to those.
func KeptFiles(database string) (kept []string) {
	folder, name := filepath.Split(resolve(database))
	entries, _ := os.ReadDir(filepath.Clean(folder)) // opening the database reports a bad folder
	for _, entry := range entries {
		for _, kind := range []string{".replaced-", ".rescued-", ".schema-"} {
			if strings.HasPrefix(entry.Name(), name+kind) {
				kept = append(kept, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return kept
}

// MakePrivate lets only their owner use those of the files that exist. They hold invite codes and running matches' seeds.
func MakePrivate(paths ...string) {
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o077 == 0 {
			continue
		}
		if err := os.Chmod(path, info.Mode().Perm()&0o700); err != nil {
			slog.Warn("other users can read this file; make it belong to the bot's user", "error", err)
		}
	}
}

// tidyBeside makes a database's files private, and removes what killed processes have left.
func tidyBeside(database string) {
	kept := KeptFiles(database)
	MakePrivate(append(kept, database, database+"-wal", database+"-shm")...)
	err := RemoveAbandonedDrafts(database)
	main, _ := os.Stat(database) // a file that is not there is not the same
	for _, path := range kept {
		if info, _ := os.Lstat(path); os.SameFile(info, main) && !isRestoring(database) {
			err = errors.Join(err, os.Remove(path)) // a restore was killed just before its swap
		}
	}
	if err != nil {
		slog.Warn("what a killed backup or restore has left could not be removed", "error", err)
	}
}

// isRestoring reports that a draft of the database itself is in use. Abandoned ones must have been removed.
func isRestoring(database string) bool {
	entries, _ := os.ReadDir(filepath.Dir(database)) // it has just been read
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), draftPrefix(database)) {
			return true
		}
	}
	return false
}

// renameDurably returns once the new name would outlast a power cut.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil || runtime.GOOS == "windows" { // it cannot sync a folder
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	_ = folder.Sync() // some file systems cannot, and the rename is done
	return folder.Close()
}
