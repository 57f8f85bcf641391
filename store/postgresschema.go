package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// preparePostgres migrates, with no timeouts and under a lock, because replicas start together.
func preparePostgres(ctx context.Context, config *pgx.ConnConfig, purpose access) (err error) {
	db := stdlib.OpenDB(*config)
	defer func() { err = errors.Join(err, db.Close()) }()
	reader, err := migrations(goose.DialectPostgres, db)
	if err != nil {
		return err
	}
	if err := examine(ctx, db, reader, postgresTables, purpose); err != nil || purpose == toRead {
		return err
	}
	if pending, err := reader.HasPending(ctx); !pending { // this also makes goose's own table
		return err
	}
	// WithIsolateDDL keeps goose from beginning transactions inside the one that holds the lock.
	upgrader, err := migrations(goose.DialectPostgres, db, goose.WithSessionLocker(upgradeLock{ctx}), goose.WithIsolateDDL(true))
	if err != nil {
		return err
	}
	_, err = upgrader.Up(ctx)
	return err
}

// upgradeLock runs all migrations in one transaction that holds an advisory lock. A session's lock would stay behind in a pooler.
type upgradeLock struct{ upgrading context.Context }

func (upgradeLock) SessionLock(ctx context.Context, conn *sql.Conn) error {
	_, err := conn.ExecContext(ctx, fmt.Sprintf(`BEGIN; SELECT pg_advisory_xact_lock(%d)`, lock.DefaultLockID))
	return err
}

// SessionUnlock commits. If a statement has failed, PostgreSQL takes that as a rollback.
func (l upgradeLock) SessionUnlock(ctx context.Context, conn *sql.Conn) error {
	if err := l.upgrading.Err(); err != nil { // it may have stopped between two statements; closing the connection rolls back
		return err
	}
	_, err := conn.ExecContext(ctx, `COMMIT`)
	return err
}
