// Package backups makes the daily backups of a SQLite database, restores one, and keeps the bot from starting without its data.
package backups

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"slices"
	"time"

	"kickabout/kit/chore"
	"kickabout/store"
)

const (
	// nameLayout is a backup's name. The host's own files in the folder are not touched.
	nameLayout = "kickabout-20060102-150405.db"
	// journalCopy lets a restore repeat erasures and revocations when the database's whole disk is lost.
	journalCopy = "kickabout-backups.db.revoked"

	day        = 24 * time.Hour
	retryAfter = time.Hour
	// headroom stays free after a backup, besides the room for the database to double.
	headroom = 100 << 20
)

// DefaultFolder is where a SQLite file is backed up unless the host says otherwise.
func DefaultFolder(database string) string { return database + ".backups" }

// Daily backs a database up into a folder. The newest file there says when the next is due, so a restart causes no extra backup.
type Daily struct {
	Store  *store.Store
	Folder string
	Keep   int
	Log    *slog.Logger
	Now    func() time.Time
	// Free returns how many bytes a folder's disk has left.
	Free func(folder string) (int64, error)
	// Tick is how often it looks whether one is due.
	Tick time.Duration
}

// listBackups returns the paths of a folder's backups, oldest first.
func listBackups(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder) // an unreadable folder counts as empty, and the next backup reports the error
	for _, entry := range entries {  // ReadDir sorts by name, which is by time
		if !madeAt(entry.Name()).IsZero() {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

func madeAt(path string) time.Time {
	at, _ := time.Parse(nameLayout, filepath.Base(path)) // any other name gives the zero time
	return at
}

// made skips the backups that a wrong clock has dated in the future.
func (d Daily) made() []string {
	return slices.DeleteFunc(listBackups(d.Folder), func(path string) bool { return madeAt(path).After(d.Now()) })
}

// Age returns the seconds since the last good backup, which are infinite if there is none.
func (d Daily) Age() float64 {
	made := d.made()
	if len(made) == 0 {
		return math.Inf(1)
	}
	return d.Now().Sub(madeAt(made[len(made)-1])).Seconds()
}

// Run makes backups until ctx ends.
func (d Daily) Run(ctx context.Context) {
	store.MakePrivate(listBackups(d.Folder)...)
	_ = store.RemoveAbandonedDraftsIn(d.Folder) // the next backup tries again, and reports it
	var notBefore time.Time
	var copied os.FileInfo
	chore.Every(ctx, d.Tick, func() {
		if d.Age() >= day.Seconds() && !d.Now().Before(notBefore) {
			notBefore = d.Now().Add(retryAfter)
			if err := d.backUp(ctx); err != nil && ctx.Err() == nil {
				d.Log.Error("the daily backup failed; check BACKUP_DIR and its free space", "error", err)
			}
		}
		copied = d.copyJournal(copied)
	})
	d.copyJournal(copied)
}

// copyJournal does nothing if the journal is as it was at the last copy. It returns how it was at this one.
func (d Daily) copyJournal(last os.FileInfo) os.FileInfo {
	now, err := os.Stat(d.Store.Journal())
	if err != nil || os.SameFile(now, last) && now.Size() == last.Size() {
		return last
	}
	counts, err := store.ReadJournal(d.Store.Journal())
	if err != nil || counts.MergeInto(filepath.Join(d.Folder, journalCopy)) != nil { // the backups report a bad folder
		return last
	}
	return now
}

func (d Daily) backUp(ctx context.Context) error {
	if err := os.MkdirAll(d.Folder, 0o700); err != nil {
		return err
	}
	untidy := store.RemoveAbandonedDraftsIn(d.Folder)
	if err := d.makeRoom(ctx); err != nil {
		return err
	}
	path := filepath.Join(d.Folder, d.Now().UTC().Format(nameLayout))
	if err := d.Store.CheckedBackup(ctx, path); err != nil {
		return err
	}
	d.Log.Info("backed up", "file", path)
	made := d.made()
	return errors.Join(untidy, removeAll(made[:max(len(made)-d.Keep, 0)]))
}

// makeRoom removes the oldest backups if the disk would otherwise run short. It keeps the newest, and removes none in vain.
func (d Daily) makeRoom(ctx context.Context) error {
	size, sizeErr := d.Store.Size(ctx)
	free, freeErr := d.Free(d.Folder)
	if err := errors.Join(sizeErr, freeErr); err != nil {
		return err
	}
	needed, made, surplus := 2*size+headroom, d.made(), 0
	for freed := int64(0); free+freed < needed; surplus++ {
		if surplus >= len(made)-1 {
			return fmt.Errorf("%s has %d MB free, and a backup needs %d MB so as not to fill the disk", d.Folder, free>>20, needed>>20)
		}
		if info, err := os.Stat(made[surplus]); err == nil {
			freed += info.Size()
		}
	}
	if surplus > 0 {
		d.Log.Warn("the disk is nearly full, so fewer backups are kept", "removed", surplus, "folder", d.Folder)
	}
	return removeAll(made[:surplus])
}

func removeAll(paths []string) (err error) {
	for _, path := range paths {
		err = errors.Join(err, os.Remove(path))
	}
	return err
}
