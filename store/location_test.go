package store_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/store"
)

func TestADatabaseURLOpensTheFileThatIsMeant(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	t.Chdir(dir)
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
	root := "/" + strings.TrimPrefix(dir, "/")
	for url, file := range map[string]string{
		"a.db": "a.db", "sqlite:b.db": "b.db", "sqlite://c.db": "c.db", "sqlite://" + root + "/d.db": "d.db",
		"file:e.db?cache=shared": "e.db",
		"~/f.db":                 "f.db", "SQLite3:~/g.db": "g.db", "file://localhost" + root + "/h%20i.db": "h i.db",
		"sqlite:///" + root + "/j.db": "j.db",
	} {
		fixture.Open(t, url)
		if _, err := os.Stat(file); err != nil {
			t.Errorf("%s: %v", url, err)
		}
	}
	for url, cause := range map[string]string{
		"mysql://u:secret@db": `"mysql"`, "duckdb:x": `"duckdb"`, "sqlite::memory:": "would be lost",
	} {
		if _, err := store.Open(
			t.Context(),
			url,
		); err == nil || !strings.Contains(err.Error(), cause) ||
			strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: %v", url, err)
		}
	}
}

func TestAFileThatWasNamedAfterItsURLStillOpens(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no file has such a name")
	}
	t.Chdir(t.TempDir())
	db, err := store.Open(t.Context(), "./sqlite:games.db")
	fixture.Must(t, err)
	fixture.Must(t, db.Close())
	if file, err := store.SQLiteFile("sqlite:games.db"); file != "sqlite:games.db" {
		t.Errorf("it would open %q: %v", file, err)
	}
}
