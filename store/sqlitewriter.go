package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"kickabout/game"
)

const maxGroup = 128

// sqliteWriter is the one writer. Transactions that arrive while it is busy
// are committed as a group, so they share one flush to disk.
type sqliteWriter struct {
	db         *sql.DB
	conn       *sql.Conn
	guard      *fileGuard
	statements *prepared
	tx         Tx
	jobs       chan job
	stop, done chan struct{}
	// restUntil is when the next scrub may begin.
	restUntil time.Time
}

type job struct {
	ctx    context.Context
	change func(*Tx) error
	result chan error
}

func newSQLiteWriter(db *sql.DB, conn *sql.Conn, guard *fileGuard) *sqliteWriter {
	w := &sqliteWriter{
		db: db, conn: conn, guard: guard, statements: newPrepared(conn.PrepareContext, guard.lost),
		jobs: make(chan job), stop: make(chan struct{}), done: make(chan struct{}),
	}
	w.tx = Tx{Reader: Reader{runner: w.statements}}
	if guard.claim != nil { // no move waits yet
		w.scrub(anySize)
	}
	go w.run()
	return w
}

func (w *sqliteWriter) update(ctx context.Context, change func(*Tx) error) error {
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
	watch := time.NewTicker(guardEvery)
	defer watch.Stop()
	for {
		select {
		case <-watch.C:
			_ = w.guard.check() // every later statement reports it
			if began := time.Now(); began.After(w.restUntil) {
				w.scrubBetweenMoves()
				w.restUntil = time.Now().Add(scrubRest * time.Since(began))
			}
		case <-w.stop:
			w.scrubBetweenMoves()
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
	if err := w.guard.check(); err != nil {
		return -1, err
	}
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
		if err := group[failed].change(&Tx{Reader: w.tx.Reader}); err != nil {
			return failed, err
		}
	}
	if err := w.tx.exec(ctx, `COMMIT`); err != nil {
		return -1, err
	}
	return -1, w.guard.check() // the file may have gone meanwhile
}

// listen has nothing to report: a SQLite database has one process.
func (*sqliteWriter) listen(ctx context.Context, _ func(game.ID)) { <-ctx.Done() }

func (w *sqliteWriter) close() error {
	close(w.stop)
	<-w.done
	if err := w.guard.lost(); err != nil { // closing would write into whatever file is there now
		return errors.Join(err, w.guard.release())
	}
	return errors.Join(w.statements.close(), w.conn.Close(), w.db.Close(), w.guard.release())
}
