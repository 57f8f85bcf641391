package store_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/internal/fixture"
	"kickabout/store"
)

func execute(t *testing.T, url, script string) {
	db, err := sql.Open(map[bool]string{true: "pgx", false: "sqlite"}[store.IsPostgres(url)], url)
	fixture.Must(t, err)
	_, err = db.ExecContext(t.Context(), script)
	fixture.Must(t, errors.Join(err, db.Close()))
}

func TestANewerDatabaseIsRefusedUntouched(t *testing.T) {
	fixture.EachDatabase(t, func(t *testing.T, url string) {
		db, err := store.Open(t.Context(), url)
		fixture.Must(t, err)
		fixture.Must(t, db.Close())
		execute(t, url, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, true)`)
		before, _ := os.ReadFile(url) // PostgreSQL has no file to compare
		_, err = store.Open(t.Context(), url)
		if after, _ := os.ReadFile(url); !errors.Is(err, store.ErrNewer) || !bytes.Equal(before, after) {
			t.Errorf("%v; untouched: %v", err, bytes.Equal(before, after))
		}
	})
}

func TestAFullDiskLosesNothingThatWasAnswered(t *testing.T) {
	path := fixture.SQLite(t)
	roomy := newBench(t, path)
	full := newBench(t, path+store.MaxPagesSetting+"1")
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
