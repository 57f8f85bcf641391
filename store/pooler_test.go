package store_test

import (
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/store"
)

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for giveUp := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("waited in vain until " + what)
		}
	}
}

// pooled starts PgBouncer in transaction mode before a database, with so many connections to it, and returns the URL through it.
func pooled(t *testing.T, direct string, connections int) string {
	binary, err := exec.LookPath("pgbouncer")
	if err != nil {
		if binary, err = exec.LookPath("/usr/sbin/pgbouncer"); err != nil {
			t.Skip("pgbouncer is not installed; .ci/run installs it")
		}
	}
	server, err := pgx.ParseConfig(direct)
	fixture.Must(t, err)
	folder, err := os.MkdirTemp("", "pooler") // a socket's path must be short
	fixture.Must(t, err)
	target := fmt.Sprintf("host=%s port=%d dbname=%s user=%s", server.Host, server.Port, server.Database, server.User)
	if server.Password != "" {
		target += " password='" + strings.ReplaceAll(server.Password, "'", "''") + "'"
	}
	args := []string{filepath.Join(folder, "pgbouncer.ini")}
	fixture.Must(t, os.WriteFile(args[0], fmt.Appendf(nil, "[databases]\npooled = %s\n[pgbouncer]\nunix_socket_dir = %s\nauth_type = any\n"+
		"pool_mode = transaction\ndefault_pool_size = %d\nserver_round_robin = 1\n", target, folder, connections), 0o644))
	if os.Getuid() == 0 { // it will not run as root
		args = append(args, "-u", "nobody")
		fixture.Must(t, os.Chmod(folder, 0o777))
	}
	pooler := exec.Command(binary, args...)
	fixture.Must(t, pooler.Start())
	t.Cleanup(func() {
		_, _ = pooler.Process.Kill(), pooler.Wait() // Wait reports the kill
		fixture.Must(t, os.RemoveAll(folder))
	})
	address := "postgres://anyone@/pooled?port=6432&host=" + url.QueryEscape(folder)
	await(t, "PgBouncer answers", func() bool {
		conn, err := pgx.Connect(t.Context(), address)
		return err == nil && conn.Close(t.Context()) == nil
	})
	return address
}

// follow returns, once a store listens, a function that waits for the news of an ID.
func follow(t *testing.T, db *store.Store) (expect func(game.ID)) {
	var heard sync.Map
	var listener sync.WaitGroup
	listener.Go(func() { db.Listen(t.Context(), func(id game.ID) { heard.Store(id, true) }) })
	t.Cleanup(listener.Wait)
	expect = func(id game.ID) {
		t.Helper()
		await(t, "it hears of "+string(id), func() bool {
			_, news := heard.LoadAndDelete(id)
			return news
		})
	}
	expect(store.Anything)
	return expect
}

func TestNothingStaysInAPoolersOnlySession(t *testing.T) {
	t.Parallel()
	address := pooled(t, fixture.Postgres(t), 1)
	fixture.Together(3, func(int) { // replicas that migrate at once
		db, err := store.OpenToServe(t.Context(), address)
		if err == nil {
			err = db.Close()
		}
		if err != nil {
			t.Error(err)
		}
	})
	bot := newBench(t, address)
	m, expect := bot.create(), follow(t, bot.db)
	doctor, err := store.OpenToRead(t.Context(), address)
	fixture.Must(t, err)
	_, err = doctor.Match(t.Context(), m.ID)
	fixture.Must(t, err)
	fixture.Must(t, doctor.CheckWritable(t.Context()))
	if (bench{t, doctor}).update(func(*store.Tx) error { return nil }) == nil {
		t.Error("a store that is only to read may write")
	}
	fixture.Must(t, doctor.Close())
	_, err = bot.move(m, "e2")
	fixture.Must(t, err)
	expect(m.ID)

	left := connectRaw(t, address+"&default_query_exec_mode=simple_protocol").rows(`SELECT name FROM pg_settings WHERE source = 'session'
			AND name NOT IN ('application_name', 'client_encoding', 'DateStyle', 'TimeZone', 'standard_conforming_strings')
		UNION ALL SELECT statement FROM pg_prepared_statements UNION ALL SELECT pg_listening_channels()
		UNION ALL SELECT locktype FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()`)
	if len(left) > 0 {
		t.Errorf("the session has %v", left)
	}
}

func TestTheContractHoldsThroughAPooler(t *testing.T) {
	t.Parallel()
	address := pooled(t, fixture.Postgres(t), 3)
	a, b := newBench(t, address), newBench(t, address)
	for _, promise := range []func(a, b bench){claimedOnce, outdatedIsRefused, rollsBack, sharedLedger} {
		promise(a, b)
	}
}

func TestProcessesHearEachOtherWithAndWithoutAPooler(t *testing.T) {
	t.Parallel()
	address := fixture.Postgres(t)
	direct, behind := newBench(t, address), newBench(t, pooled(t, address, 2))
	directHears, behindHears := follow(t, direct.db), follow(t, behind.db)
	behindHears(direct.create().ID)
	directHears(behind.create().ID)
	fixture.Must(t, direct.update(func(tx *store.Tx) error { return tx.SetProgramToken(t.Context(), "program-1", "hash") }))
	behindHears("program-1")

	fixture.Execute(t, address, `DELETE FROM news`) // as for a process that has fallen far behind
	behindHears(store.Anything)
}

func TestStoredNewsIsBoundedAndNamesNoErasedPerson(t *testing.T) {
	t.Parallel()
	address := fixture.Postgres(t)
	b, raw := newBench(t, address), connectRaw(t, address)
	raw.execute(`INSERT INTO news SELECT n, 'old' FROM generate_series(1, 4096) n; INSERT INTO marks VALUES ('news', 4096)`)
	expect := follow(t, b.db)
	b.erase("x")
	expect(b.create().ID)
	if left := raw.rows(`SELECT COUNT(*), COUNT(*) FILTER (WHERE 'x' = ANY (string_to_array(ids, ' '))) FROM news`)[0]; left[0] != "4096" ||
		left[1] != "0" {
		t.Errorf("%s batches, of which %s name them", left[0], left[1])
	}
}

func TestThePoolHasTheSizeThatIsSet(t *testing.T) {
	t.Parallel()
	address := fixture.Postgres(t)
	b := newBench(t, address)
	b.db.LimitConnections(2)
	fixture.Together(12, func(int) { b.create() })
	const others = `SELECT pid FROM pg_stat_activity
		WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'`
	raw := connectRaw(t, address)
	await(t, "two connections are left", func() bool { return len(raw.rows(others)) <= 2 }) // the migration's takes a moment to go
}

func TestABadURLIsRefusedWithoutItsPassword(t *testing.T) {
	for _, password := range []string{"se%zcret", "12/cret"} {
		_, err := store.Open(t.Context(), "postgres://user:"+password+"@/name?host="+url.QueryEscape(t.TempDir()))
		if err == nil || strings.Contains(err.Error(), "cret") || !strings.Contains(err.Error(), "%25") {
			t.Error(err)
		}
	}
}
