// Package backups makes the daily backups of a SQLite database, and restores one.
package backups

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"time"

	"kickabout/kit/chore"
	"kickabout/store"
)

const (
	// nameLayout is a backup's name. No other file in the folder is touched.
	nameLayout = "kickabout-20060102-150405.db"
	// unchecked is the name of a copy until it has passed the integrity check.
	unchecked = ".kickabout-unchecked.db"

	day        = 24 * time.Hour
	retryAfter = time.Hour
)

// Daily backs a database up into a folder. The newest file there says when the next is due, so a restart causes no extra backup.
type Daily struct {
	Store  *store.Store
	Folder string
	Keep   int
	Log    *slog.Logger
	Now    func() time.Time
	// Tick is how often it looks whether one is due.
	Tick time.Duration
}

// made returns the times of the backups, oldest first. It skips any dated in the future by a wrong clock.
func (d Daily) made() (times []time.Time) {
	entries, _ := os.ReadDir(d.Folder) // an unreadable folder counts as empty, and the next backup reports the error
	for _, entry := range entries {
		if at, err := time.Parse(nameLayout, entry.Name()); err == nil && !at.After(d.Now()) {
			times = append(times, at)
		}
	}
	return times // ReadDir sorts by name, which is by time
}

func (d Daily) path(at time.Time) string { return filepath.Join(d.Folder, at.UTC().Format(nameLayout)) }

// Age returns the seconds since the last good backup, which are infinite if there is none.
func (d Daily) Age() float64 {
	times := d.made()
	if len(times) == 0 {
		return math.Inf(1)
	}
	return d.Now().Sub(times[len(times)-1]).Seconds()
}

// Run makes backups until ctx ends.
func (d Daily) Run(ctx context.Context) {
	var notBefore time.Time
	chore.Every(ctx, d.Tick, func() {
		if d.Age() < day.Seconds() || d.Now().Before(notBefore) {
			return
		}
		notBefore = d.Now().Add(retryAfter)
		if err := d.backUp(ctx); err != nil && ctx.Err() == nil {
			d.Log.Error("the daily backup failed; check BACKUP_DIR and its free space", "error", err)
		}
	})
}

func (d Daily) backUp(ctx context.Context) error {
	draft, final := filepath.Join(d.Folder, unchecked), d.path(d.Now())
	if err := os.MkdirAll(d.Folder, 0o700); err != nil {
		return err
	}
	if err := os.Remove(draft); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := d.Store.Backup(ctx, draft); err != nil {
		return err
	}
	if err := store.CheckFile(ctx, draft); err != nil {
		return err
	}
	if err := os.Rename(draft, final); err != nil {
		return err
	}
	d.Log.Info("backed up", "file", final)
	return d.prune()
}

func (d Daily) prune() (err error) {
	times := d.made()
	for _, at := range times[:max(len(times)-d.Keep, 0)] {
		err = errors.Join(err, os.Remove(d.path(at)))
	}
	return err
}
