package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// tables lists every table, parents first.
var tables = []string{"matches", "seats", "boards", "standings", "rivals", "tournaments", "notes", "clubs", "marks", "tallies"}

// Backup writes a consistent copy of a SQLite database to a new file, while it is in use.
func (s *Store) Backup(ctx context.Context, path string) error {
	if s.postgres {
		return errors.New("backup is for SQLite; back PostgreSQL up with pg_dump")
	}
	// Made here so that it is private, and so that no file is ever overwritten.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if _, err = s.db.ExecContext(ctx, `VACUUM INTO $1`, path); err != nil {
		return errors.Join(err, file.Close(), os.Remove(path))
	}
	return errors.Join(file.Sync(), file.Close())
}

// CopyTo copies a SQLite database, as of one moment, into an empty PostgreSQL one: all of it or none.
func (s *Store) CopyTo(ctx context.Context, to *Store, progress io.Writer) error {
	if s.postgres || !to.postgres {
		return errors.New("copy-db copies from a SQLite file to a postgres:// URL")
	}
	snapshot, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }() // it only read
	conn, err := to.db.Conn(ctx)
	if err != nil {
		return err
	}
	err = conn.Raw(func(driver any) error {
		return pgx.BeginFunc(ctx, driver.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			for _, table := range tables {
				if err := copyTable(ctx, snapshot, tx, table, progress); err != nil {
					return fmt.Errorf("table %s: %w", table, err)
				}
			}
			return nil
		})
	})
	return errors.Join(err, conn.Close())
}

func copyTable(ctx context.Context, from *sql.Tx, to pgx.Tx, table string, progress io.Writer) error {
	var present, total, copied int64
	count := `SELECT COUNT(*) FROM ` + table
	if err := errors.Join(to.QueryRow(ctx, count).Scan(&present), from.QueryRowContext(ctx, count).Scan(&total)); err != nil {
		return err
	}
	if present > 0 {
		return errors.New("the target already has rows; give an empty database")
	}
	rows, err := from.QueryContext(ctx, `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	defer func() { _ = rows.Close() }() // rows.Err has the say
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	values, targets := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	report := func() { _, _ = fmt.Fprintf(progress, "%s: %d of %d rows\n", table, copied, total) }
	defer report()
	_, err = to.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		if copied++; copied%50_000 == 0 {
			report()
		}
		return values, rows.Scan(targets...)
	}))
	return err
}
