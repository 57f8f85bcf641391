package store_test

import (
	"database/sql"
	"errors"
	"os"
	"strings"
	"testing"

	"kickabout/e2e/fixture"
	"kickabout/store"
)

// contents returns a SQLite file's bytes, or a PostgreSQL database's tables and recorded versions.
func contents(t *testing.T, url string) (all string) {
	if !store.IsPostgres(url) {
		data, err := os.ReadFile(url)
		fixture.Must(t, err)
		return string(data)
	}
	db, err := sql.Open("pgx", url)
	fixture.Must(t, err)
	err = db.QueryRowContext(t.Context(), `SELECT string_agg(line, ' ' ORDER BY line) FROM (
		SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'public'
		UNION ALL SELECT v::text FROM goose_db_version v) lines (line)`).Scan(&all)
	fixture.Must(t, errors.Join(err, db.Close()))
	return all
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		// It lacks this release's later migrations, so running them would leave a trace.
		fixture.Execute(t, url, `CREATE TABLE goose_db_version (id INTEGER, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP);
			CREATE TABLE marks (name TEXT); CREATE TABLE seats (name TEXT);
			INSERT INTO goose_db_version (id, version_id, is_applied) VALUES (1, 0, true), (2, 1, true), (3, 9999, true);
			CREATE TABLE boards (name TEXT)`)
		before := contents(t, url)
		if _, err := store.Open(t.Context(), url); !errors.Is(err, store.ErrNewer) || contents(t, url) != before {
			t.Errorf("%v; untouched: %v", err, contents(t, url) == before)
		}
	})
}

func TestAFullDiskLosesNothingThatWasAnswered(t *testing.T) {
	path := fixture.SQLite(t)
	roomy := newBench(t, path)
	fillDisk(path)
	full := newBench(t, path)
	for made := 0; ; made++ {
		_, err := full.insert()
		if err == nil {
			continue
		}
		if own, _ := roomy.db.CountOpen(t.Context(), "x"); !strings.Contains(err.Error(), "full") || own != made {
			t.Errorf("%d of %d are stored after %v", own, made, err)
		}
		break
	}
	fixture.Execute(t, path, `CREATE TABLE room AS SELECT zeroblob(200000); DROP TABLE room`) // free pages are space again
	full.create()
}
