package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

const (
	defaultConnections = 16
	deadlockDetected   = "40P01"
	maxAttempts        = 4
)

// beginWithTimeouts disconnects a process that freezes inside a transaction, and lets the others wait just long enough for that.
const beginWithTimeouts = `BEGIN; SET LOCAL lock_timeout = '4s'; SET LOCAL idle_in_transaction_session_timeout = '3s';
	SET LOCAL statement_timeout = '10s'`

// The client has limits of its own, because a frozen server enforces none, and a read outside a transaction can set none.
const (
	transactionTimeout = 15 * time.Second
	readTimeout        = 10 * time.Second
)

// postgres leaves nothing in a session, since a pooler may hand that to another client after each transaction.
type postgres struct {
	db     *sql.DB
	config *pgx.ConnConfig
	news   *newsdesk
}

func openPostgres(ctx context.Context, url string, purpose access) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	// Part of a password with a reserved sign is taken for something else, which errors would quote.
	if err != nil && strings.Contains(err.Error(), "parse as URL") || err == nil && strings.Contains(config.Host+config.Database, "@") {
		return nil, errors.New("the postgres:// URL cannot be read; in a password, write % as %25, / as %2F, @ as %40 and ? as %3F")
	}
	if err != nil {
		return nil, err
	}
	if config.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		config.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe // also one round trip, but with no prepared statement left behind
	}
	if err := preparePostgres(ctx, config, purpose); err != nil {
		return nil, fmt.Errorf("database %s: %w", config.Database, err)
	}
	db := sql.OpenDB(timedConnector{stdlib.GetConnector(*config)})
	s := &Store{db: db, backend: readOnly{db}, Reader: Reader{runner: db, postgres: true}}
	s.LimitConnections(defaultConnections)
	if purpose == toRead {
		return s, nil
	}
	news := newNewsdesk(db)
	if purpose == toServe {
		news.post(Anything) // the process that this one replaces may have died between a commit and its notification
	}
	s.backend = &postgres{db, config, news}
	return s, nil
}

// LimitConnections sets the size of PostgreSQL's pool. With SQLite or with 0 it does nothing.
func (s *Store) LimitConnections(most int) {
	if s.postgres && most > 0 {
		s.db.SetMaxOpenConns(most)
		s.db.SetMaxIdleConns(most)
	}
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

func (p *postgres) close() error {
	p.news.close()
	return p.db.Close()
}

// timedConnector makes connections that send a transaction's timeouts in the same round trip as its BEGIN.
type timedConnector struct{ driver.Connector }

func (c timedConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	return timedConn{conn.(*stdlib.Conn)}, nil
}

type timedConn struct{ *stdlib.Conn }

func (c timedConn) native() *pgx.Conn { return c.Conn.Conn() }

func (c timedConn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	if c.native().IsClosed() {
		return nil, driver.ErrBadConn
	}
	tx, err := c.native().BeginTx(ctx, pgx.TxOptions{BeginQuery: beginWithTimeouts})
	if err != nil {
		return nil, err
	}
	return timedTx{ctx, tx}, nil
}

type timedTx struct {
	ctx context.Context
	tx  pgx.Tx
}

func (t timedTx) Commit() error   { return t.tx.Commit(t.ctx) }
func (t timedTx) Rollback() error { return t.tx.Rollback(t.ctx) }
