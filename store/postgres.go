package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"kickabout/game"
	"kickabout/kit/chore"
)

const (
	postgresConnections = 16
	deadlockDetected    = "40P01"
	maxAttempts         = 4
)

// timeouts disconnect a process that freezes inside a transaction, and let the others wait just long enough for that.
const timeouts = `SET lock_timeout = '4s'; SET idle_in_transaction_session_timeout = '3s'; SET statement_timeout = '10s'`

// transactionTimeout is the client's own limit, because a frozen server enforces no timeouts.
const transactionTimeout = 15 * time.Second

// A connection can die without an error, as in a failover, so LISTEN's is pinged whenever it is quiet.
const (
	pingAfter      = 2 * time.Second
	pingTimeout    = 5 * time.Second
	reconnectPause = 500 * time.Millisecond
)

type postgres struct {
	db     *sql.DB
	config *pgx.ConnConfig
	news   *newsdesk
}

func openPostgres(ctx context.Context, url string, purpose access) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	if err := preparePostgres(ctx, config, purpose); err != nil {
		return nil, fmt.Errorf("database %s: %w", config.Database, err)
	}
	settings := timeouts
	if purpose == toRead {
		settings += `; SET default_transaction_read_only = on`
	}
	db := stdlib.OpenDB(*config, stdlib.OptionAfterConnect(func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, settings)
		return err
	}))
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	news := newNewsdesk(db)
	if purpose == toServe {
		news.post(Anything) // the process that this one replaces may have died between a commit and its notification
	}
	return &Store{db: db, backend: &postgres{db, config, news}, Reader: Reader{runner: db, postgres: true}}, nil
}

// preparePostgres migrates, with no timeouts and under a lock, because replicas start together.
func preparePostgres(ctx context.Context, config *pgx.ConnConfig, purpose access) (err error) {
	db := stdlib.OpenDB(*config)
	defer func() { err = errors.Join(err, db.Close()) }()
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	provider, err := migrations(goose.DialectPostgres, db, goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if err := examine(ctx, db, provider, postgresTables, purpose); err != nil || purpose == toRead {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}

func (p *postgres) update(ctx context.Context, change func(*Tx) error) (err error) {
	for range maxAttempts {
		err = p.attempt(ctx, change)
		if failure, ok := errors.AsType[*pgconn.PgError](err); !ok || failure.Code != deadlockDetected {
			break
		}
	}
	return err
}

func (p *postgres) attempt(ctx context.Context, change func(*Tx) error) error {
	ctx, cancel := context.WithTimeout(ctx, transactionTimeout)
	defer cancel()
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	writes := &Tx{Reader: Reader{runner: tx, postgres: true}}
	if err := change(writes); err != nil {
		return err
	}
	defer p.news.post(slices.Concat(writes.changes.Saved, writes.changes.Revoked)...) // a commit that reports failure may have gone through
	return tx.Commit()
}

// listen reconnects by itself, and reports Anything each time that it begins to listen.
func (p *postgres) listen(ctx context.Context, changed func(game.ID)) {
	chore.Every(ctx, reconnectPause, func() {
		connecting, cancel := context.WithTimeout(ctx, transactionTimeout)
		defer cancel()
		conn, err := pgx.ConnectConfig(connecting, p.config)
		if err != nil {
			return
		}
		defer func() { _ = conn.Close(ctx) }() // it is broken, or no longer wanted
		if _, err := conn.Exec(connecting, `LISTEN matches`); err != nil {
			return
		}
		p.dropIdleConnections()
		changed(Anything)
		for relayNext(ctx, conn, changed) == nil {
		}
	})
}

// dropIdleConnections keeps the reads that follow a reconnect from using connections that died along with LISTEN's.
func (p *postgres) dropIdleConnections() {
	p.db.SetMaxIdleConns(0)
	p.db.SetMaxIdleConns(postgresConnections)
}

// relayNext passes on the next notification. If none comes for a while, it checks the connection instead.
func relayNext(ctx context.Context, conn *pgx.Conn, changed func(game.ID)) error {
	waiting, stopWaiting := context.WithTimeout(ctx, pingAfter)
	defer stopWaiting()
	note, err := conn.WaitForNotification(waiting)
	if note != nil {
		changed(game.ID(note.Payload))
	}
	if !pgconn.Timeout(err) {
		return err
	}
	pinging, stopPinging := context.WithTimeout(ctx, pingTimeout)
	defer stopPinging()
	return conn.Ping(pinging)
}

func (p *postgres) close() error {
	p.news.close()
	return p.db.Close()
}
