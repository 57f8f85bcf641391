package store_test

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/store"
)

func execute(t *testing.T, url, script string) {
	db, err := sql.Open(map[bool]string{true: "pgx", false: "sqlite"}[store.IsPostgres(url)], url)
	fixture.Must(t, err)
	_, err = db.ExecContext(t.Context(), script)
	fixture.Must(t, errors.Join(err, db.Close()))
}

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
		execute(t, url, `CREATE TABLE goose_db_version (id INTEGER, version_id BIGINT, is_applied BOOLEAN, tstamp TIMESTAMP);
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
		_, err := full.service.Create(t.Context(), game.Proposal{Kind: quoridor.Kind, Players: game.Players{person("x"), person("y")}})
		if err == nil {
			continue
		}
		if own, _ := roomy.service.OwnMatches(t.Context(), "x"); !strings.Contains(err.Error(), "full") || len(own) != made {
			t.Errorf("%d of %d are stored after %v", len(own), made, err)
		}
		break
	}
	execute(t, path, `CREATE TABLE room AS SELECT zeroblob(200000); DROP TABLE room`) // free pages are space again
	full.create(quoridor.Kind, person("x"), person("y"))
}

func TestPostgresTellsOtherProcessesOfChanges(t *testing.T) {
	url := fixture.Postgres(t)
	a, b := newBench(t, url), newBench(t, url)
	ctx, stop := context.WithCancel(t.Context())
	var listener sync.WaitGroup
	var heard game.ID
	listener.Go(func() {
		b.db.Listen(ctx, func(id game.ID) {
			heard = id
			stop()
		})
	})
	made := map[game.ID]bool{}
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) { // the first ones may come before it listens
		made[a.create(quoridor.Kind, person("x"), person("y")).ID] = true
	}
	if listener.Wait(); !made[heard] {
		t.Errorf("heard of %q", heard)
	}
}
