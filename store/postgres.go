package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"

	"kickabout/game"
)

const (
	postgresConnections = 16
	deadlockDetected    = "40P01"
	maxAttempts         = 4
)

// timeouts end a process that freezes inside a transaction, and keep the others from waiting for it meanwhile.
const timeouts = `SET lock_timeout = '2s'; SET idle_in_transaction_session_timeout = '3s'; SET statement_timeout = '10s'`

// transactionTimeout is for a server that has frozen, and so keeps none of its own.
const transactionTimeout = 15 * time.Second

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
	return &Store{db: db, backend: &postgres{db, config, newNewsdesk(db)}, session: session{runner: db, postgres: true}}, nil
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

func (p *postgres) update(ctx context.Context, change func(*session) error) (err error) {
	for range maxAttempts {
		err = p.attempt(ctx, change)
		if failure, ok := errors.AsType[*pgconn.PgError](err); !ok || failure.Code != deadlockDetected {
			break
		}
	}
	return err
}

func (p *postgres) attempt(ctx context.Context, change func(*session) error) error {
	ctx, cancel := context.WithTimeout(ctx, transactionTimeout)
	defer cancel()
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	var saved []game.ID
	if err := change(&session{runner: tx, postgres: true, saved: &saved}); err != nil {
		return err
	}
	defer p.news.post(saved) // a commit that reports failure may have gone through
	return tx.Commit()
}

// listen reconnects by itself. Listeners also poll, which covers what is missed meanwhile.
func (p *postgres) listen(ctx context.Context, changed func(game.ID)) {
	for ctx.Err() == nil {
		if conn, err := pgx.ConnectConfig(ctx, p.config); err == nil {
			for _, err = conn.Exec(ctx, `LISTEN matches`); err == nil; {
				var note *pgconn.Notification
				if note, err = conn.WaitForNotification(ctx); err == nil {
					changed(game.ID(note.Payload))
				}
			}
			_ = conn.Close(ctx) // it is broken, or no longer wanted
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Second):
		}
	}
}

func (p *postgres) close() error {
	p.news.close()
	return p.db.Close()
}
