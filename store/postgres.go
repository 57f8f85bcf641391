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

type postgres struct {
	db     *sql.DB
	config *pgx.ConnConfig
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := pgx.ParseConfig(url)
	if err != nil {
		return nil, err
	}
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(postgresConnections)
	db.SetMaxIdleConns(postgresConnections)
	if err := migratePostgres(ctx, db); err != nil {
		return nil, errors.Join(fmt.Errorf("database %s: %w", config.Database, err), db.Close())
	}
	return &Store{db: db, backend: &postgres{db, config}, session: session{runner: db, postgres: true}}, nil
}

// migratePostgres takes a lock, because replicas start together.
func migratePostgres(ctx context.Context, db *sql.DB) error {
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 300))
	if err != nil {
		return err
	}
	provider, err := migrations(goose.DialectPostgres, db, goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if err := refuseNewer(ctx, db, provider, `SELECT COUNT(to_regclass('goose_db_version'))`); err != nil {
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
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := change(&session{runner: tx, postgres: true, writing: true}); err != nil {
		return err
	}
	return tx.Commit()
}

// listen reconnects by itself. Streams also poll, which covers what is missed meanwhile.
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

func (*postgres) close() error { return nil }
