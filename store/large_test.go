package store_test

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/store"
)

// rawDatabase is a connection that goes past the store.
type rawDatabase struct {
	testing.TB
	*sql.DB
	postgres bool
}

// migrated brings a database to the latest schema, and connects to it.
func migrated(t testing.TB, url string) rawDatabase {
	s, err := store.Open(t.Context(), url)
	fixture.Must(t, err)
	fixture.Must(t, s.Close())
	return connectRaw(t, url)
}

func connectRaw(t testing.TB, url string) rawDatabase {
	driver, postgres := "pgx", store.IsPostgres(url)
	if !postgres {
		driver, url = "sqlite", url+"?_pragma=cache_size(-200000)&_pragma=synchronous(OFF)&_pragma=busy_timeout(20000)"
	}
	db, err := sql.Open(driver, url)
	fixture.Must(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { fixture.Must(t, db.Close()) })
	return rawDatabase{t, db, postgres}
}

func (d rawDatabase) execute(script string) {
	d.Helper()
	_, err := d.ExecContext(d.Context(), script)
	fixture.Must(d, err)
}

// query returns rows of text.
func (d rawDatabase) query(query string, args ...any) (all [][]string, err error) {
	rows, err := d.QueryContext(d.Context(), query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { fixture.Must(d, rows.Close()) }()
	columns, err := rows.Columns()
	for err == nil && rows.Next() {
		row, targets := make([]string, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		err, all = rows.Scan(targets...), append(all, row)
	}
	return all, cmp.Or(err, rows.Err())
}

func (d rawDatabase) rows(query string) [][]string {
	d.Helper()
	all, err := d.query(query)
	fixture.Must(d, err)
	return all
}

// smallTables hold only what is under way, or a fixed number of rows. Every other table counts as large.
var smallTables = []string{"goose_db_version", "boards", "errands", "marks", "news", "push_keys", "tallies"}

// likelyValues says what a column holds in row i of n, where that is not just i. One match in 1,000 is running.
var likelyValues = map[string]string{
	"matches.status":         `CASE WHEN i % 1000 = 0 THEN 'running' ELSE 'finished' END`,
	"matches.visibility":     `CASE WHEN i % 2 = 0 THEN 'public' ELSE 'local' END`,
	"matches.ended_at":       `CASE WHEN i % 1000 = 0 THEN 0 ELSE 1 + i * 7919 % n END`,
	"matches.details":        `'{"seed":"` + strings.Repeat("s", 150) + `"}'`,
	"matches.log":            `'` + strings.Repeat("l", 150) + `'`,
	"seats.rating":           `i`,
	"tournaments.status":     `CASE WHEN i % 1000 = 0 THEN 'running' ELSE 'finished' END`,
	"tournaments.changed_at": `n + i + 1000000000`,
	"standings.deviation":    `60 + i % 100`,
}

// fill gives every large table rows, whatever its columns are, and returns the tables. A column that may be null mostly is.
func (d rawDatabase) fill(rowsOf func(table string) int) (tables []string) {
	schema := migrated(d.TB, fixture.SQLite(d))
	for _, table := range schema.rows(`SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'`) {
		if slices.Contains(smallTables, table[0]) {
			continue
		}
		var values []string
		for _, column := range schema.rows(`SELECT name, type, "notnull" OR pk FROM pragma_table_info('` + table[0] + `')`) {
			value := `i`
			if column[1] == "TEXT" {
				value = `'k' || (i + 10000000000)`
			}
			if column[2] == "0" {
				value = `CASE WHEN i % 1000 = 0 THEN ` + value + ` END`
			}
			values = append(values, cmp.Or(likelyValues[table[0]+"."+column[0]], value))
		}
		d.execute(fmt.Sprintf(`WITH RECURSIVE r (i, n) AS (SELECT CAST(1 AS BIGINT), %d UNION ALL SELECT i + 1, n FROM r WHERE i < n)
			INSERT INTO %s SELECT %s FROM r`, rowsOf(table[0]), table[0], strings.Join(values, ", ")))
		tables = append(tables, table[0])
	}
	if d.postgres { // its autovacuum would; SQLite's planner runs without statistics
		d.execute(`ANALYZE`)
	}
	return tables
}

// BenchmarkMillion checks every plan with a million matches, seats and passes, and then plays while a tenth of them are removed.
func BenchmarkMillion(b *testing.B) {
	for name, create := range map[string]func(testing.TB) string{"sqlite": fixture.SQLite, "postgres": fixture.Postgres} {
		b.Run(name, func(b *testing.B) {
			url := create(b)
			raw := migrated(b, url)
			large := raw.fill(func(table string) int {
				if slices.Contains([]string{"matches", "seats", "passes"}, table) {
					return 1_000_000
				}
				return 100_000
			})
			b.ReportMetric(float64(raw.checkPlans(large)), "plans")
			if raw.postgres {
				raw.execute(`CHECKPOINT`)
			} else {
				raw.execute(`PRAGMA synchronous = FULL; PRAGMA wal_checkpoint(TRUNCATE)`)
			}
			db := fixture.Open(b, url)
			reportMoves(b, db, "idle", func() { time.Sleep(10 * time.Second) })
			reportMoves(b, db, "removing", func() {
				began := time.Now()
				removed, err := db.RemoveEnded(b.Context(), time.UnixMilli(100_102))
				fixture.Must(b, err)
				b.ReportMetric(float64(removed), "removed")
				b.ReportMetric(time.Since(began).Seconds(), "removal-s")
			})
		})
	}
}

// reportMoves commits a change to a match every 10 ms while some work runs.
func reportMoves(b *testing.B, db *store.Store, label string, work func()) {
	proposal := game.Proposal{Kind: quoridor.Kind, Players: game.Players{person("x"), person("y")}}
	m, err := fixture.Insert(b.Context(), db, game.Library{quoridor.Rules{}}, proposal)
	fixture.Must(b, err)
	working, done := context.WithCancel(b.Context())
	var waits []float64
	var player sync.WaitGroup
	player.Go(func() {
		for ; working.Err() == nil && err == nil; time.Sleep(10 * time.Millisecond) {
			began := time.Now()
			_, err = db.Update(b.Context(), nil, func(tx *store.Tx) error { return tx.SaveMatch(b.Context(), m, m) })
			waits = append(waits, time.Since(began).Seconds()*1000)
		}
	})
	work()
	done()
	player.Wait()
	fixture.Must(b, err)
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2], label+"-median-ms")
	b.ReportMetric(waits[len(waits)*99/100], label+"-p99-ms")
	b.ReportMetric(waits[len(waits)-1], label+"-worst-ms")
}
