package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"

	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // the driver

	"kickabout/game"
)

const (
	sqliteReaders = 4
	maxGroup      = 128
	// MaxPagesSetting caps the file's size in pages when a path ends in it and a number.
	MaxPagesSetting = "?max_pages="
)

// sqliteWriter is the one writer. Transactions that arrive while it is busy
// are committed as a group, so they share one flush to disk.
type sqliteWriter struct {
	conn       *sql.Conn
	statements *prepared
	tx         session
	jobs       chan job
	stop, done chan struct{}
}

type job struct {
	ctx    context.Context
	change func(*session) error
	result chan error
}

func openSQLite(ctx context.Context, path, maxPages string) (_ *Store, err error) {
	settings := url.Values{"_pragma": {"busy_timeout(1000)", "synchronous(FULL)", "foreign_keys(ON)", "secure_delete(FAST)"}}
	if maxPages != "" {
		settings.Add("_pragma", "max_page_count("+maxPages+")")
	}
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+"?"+settings.Encode())
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, db.Close())
		}
	}()
	db.SetMaxOpenConns(sqliteReaders + 1)
	db.SetMaxIdleConns(sqliteReaders + 1)
	provider, err := migrations(goose.DialectSQLite3, db)
	if err != nil {
		return nil, err
	}
	if err := refuseNewer(ctx, db, provider, `SELECT COUNT(*) FROM sqlite_master WHERE name = 'goose_db_version'`); err != nil {
		return nil, err
	}
	if _, err := db.ExecContext(ctx, `PRAGMA journal_mode = WAL`); err != nil {
		return nil, err
	}
	if _, err := provider.Up(ctx); err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	w := &sqliteWriter{
		conn: conn, statements: &prepared{prepare: conn.PrepareContext, byQuery: map[string]*sql.Stmt{}},
		jobs: make(chan job), stop: make(chan struct{}), done: make(chan struct{}),
	}
	w.tx = session{runner: w.statements, writing: true}
	go w.run()
	return &Store{db: db, backend: w, session: session{runner: &prepared{prepare: db.PrepareContext, byQuery: map[string]*sql.Stmt{}}}}, nil
}

func (w *sqliteWriter) update(ctx context.Context, change func(*session) error) error {
	j := job{ctx, change, make(chan error, 1)}
	select {
	case w.jobs <- j:
		return <-j.result // whatever ctx says now, the caller must learn whether it was committed
	case <-ctx.Done():
		return ctx.Err()
	case <-w.stop:
		return sql.ErrConnDone
	}
}

func (w *sqliteWriter) run() {
	defer close(w.done)
	for {
		select {
		case <-w.stop:
			return
		case first := <-w.jobs:
			w.commitGroup(w.gather(first))
		}
	}
}

func (w *sqliteWriter) gather(first job) []job {
	group := []job{first}
	for len(group) < maxGroup {
		select {
		case next := <-w.jobs:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// commitGroup answers a job that fails, and runs the others again without it.
// Failures are rare, so this is cheaper than a savepoint for each job.
func (w *sqliteWriter) commitGroup(group []job) {
	for len(group) > 0 {
		failed, err := w.attempt(group)
		if failed < 0 {
			for _, j := range group {
				j.result <- err
			}
			return
		}
		group[failed].result <- err
		group = append(group[:failed], group[failed+1:]...)
	}
}

// attempt returns the job that failed, or -1 if the result holds for all.
func (w *sqliteWriter) attempt(group []job) (failed int, err error) {
	ctx := group[0].ctx
	if err := w.tx.exec(ctx, `BEGIN IMMEDIATE`); err != nil {
		return -1, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a transaction: %v", cause)
		}
		if err != nil {
			_ = w.tx.exec(ctx, `ROLLBACK`) // after some errors SQLite has rolled back already
		}
	}()
	for failed = range group {
		if err := group[failed].change(&w.tx); err != nil {
			return failed, err
		}
	}
	return -1, w.tx.exec(ctx, `COMMIT`)
}

// listen has nothing to report: a SQLite database has one process.
func (*sqliteWriter) listen(ctx context.Context, _ func(game.ID)) { <-ctx.Done() }

func (w *sqliteWriter) close() error {
	close(w.stop)
	<-w.done
	return errors.Join(w.statements.close(), w.conn.Close())
}
