package store_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/store"
)

func serving(t *testing.T, path string) bench {
	db, err := store.OpenToServe(t.Context(), path)
	fixture.Must(t, err)
	return bench{t, db}
}

func TestNothingIsAcknowledgedOnceTheFileHasGone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be taken away")
	}
	overwrite := func(path, backup string) error {
		data, err := os.ReadFile(backup)
		return errors.Join(err, os.WriteFile(path, data, 0o600))
	}
	for name, mishap := range map[string]func(path, backup string) error{
		"deleted":         func(path, _ string) error { return os.Remove(path) },
		"its log deleted": func(path, _ string) error { return os.Remove(path + "-wal") },
		"replaced":        func(path, backup string) error { return os.Rename(backup, path) },
		"overwritten":     overwrite,
		"emptied":         func(path, _ string) error { return os.Truncate(path, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			path := fixture.SQLite(t)
			b := serving(t, path)
			fixture.Must(t, b.db.Backup(t.Context(), path+".backup"))
			backup, err := os.ReadFile(path + ".backup")
			fixture.Must(t, err)
			m := b.create()
			fixture.Must(t, mishap(path, path+".backup"))
			if _, err := b.move(m, "e2"); !errors.Is(err, store.ErrFileLost) {
				t.Fatalf("the move got %v", err)
			}
			if _, err := os.Stat(path); name == "deleted" && err == nil {
				t.Error("a new file was made")
			}
			_ = b.db.Close() // it repeats the loss
			_, stale := os.Stat(path + "-wal")
			if now, _ := os.ReadFile(path); (name == "replaced" || name == "overwritten") && (!bytes.Equal(now, backup) || stale == nil) {
				t.Error("the new file was written to, or has the old one's log beside it")
			}
			if name != "overwritten" && name != "emptied" {
				rescued, _ := filepath.Glob(path + ".rescued-*[0-9]")
				_, err := newBench(t, strings.Join(rescued, "")).db.Match(t.Context(), m.ID)
				fixture.Must(t, err)
			}
		})
	}
}

func TestAnIdleBotNoticesToo(t *testing.T) {
	path := fixture.SQLite(t)
	b := serving(t, path)
	defer func() { _ = b.db.Close() }() // it repeats the loss
	if os.Remove(path) != nil {
		t.Skip("an open file cannot be taken away")
	}
	for giveUp := time.Now().Add(time.Minute); !errors.Is(b.db.Ping(t.Context()), store.ErrFileLost); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("it never did")
		}
	}
}

func TestCheckpointsAreNoAlarmAndASecondBotIsRefused(t *testing.T) {
	path := fixture.SQLite(t)
	b := serving(t, path)
	defer func() { fixture.Must(t, b.db.Close()) }()
	for i := range 400 {
		if b.create(); i%150 == 0 {
			fixture.Execute(t, path, `PRAGMA wal_checkpoint(TRUNCATE)`)
		}
	}
	if _, err := store.OpenToServe(t.Context(), path); err == nil || !strings.Contains(err.Error(), "another Kickabout is serving") {
		t.Error(err)
	}
}
