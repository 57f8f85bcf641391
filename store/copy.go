package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// tables lists every table, parents first.
var tables = []string{
	"matches", "seats", "boards", "standings", "rivals", "tournaments", "notes", "clubs", "marks", "tallies", "passes", "bars", "programs",
	"acts", "errands", "crowns",
}

// Backup writes a consistent copy of a SQLite database to a new file, while it is in use.
func (s *Store) Backup(ctx context.Context, path string) error {
	if s.postgres {
		return errors.New("backup is for SQLite; back PostgreSQL up with pg_dump")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s: %w", path, fs.ErrExist)
	}
	return snapshot(ctx, s.db, path)
}

// snapshot writes under another name first, so that a file under the final one is always whole.
func snapshot(ctx context.Context, from runner, path string) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".unfinished-") // it is private
	if err != nil {
		return err
	}
	if _, err = from.ExecContext(ctx, `VACUUM INTO $1`, file.Name()); err == nil {
		err = unstamp(ctx, file.Name())
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return nil
}

// CopyTo copies a SQLite database, as of one moment, into an empty PostgreSQL one: all of it or none.
func (s *Store) CopyTo(ctx context.Context, to *Store, progress io.Writer) error {
	if s.postgres || !to.postgres {
		return errors.New("copy-db copies from a SQLite file to a postgres:// URL")
	}
	moment, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = moment.Rollback() }() // it only read
	present, err := tableNames(ctx, moment, sqliteTables)
	if err != nil {
		return err
	}
	conn, err := to.db.Conn(ctx)
	if err != nil {
		return err
	}
	err = conn.Raw(func(driver any) error {
		return pgx.BeginFunc(ctx, driver.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
				return err
			}
			for _, table := range tables {
				if !slices.Contains(present, table) { // the source is from an earlier release
					continue
				}
				if err := copyTable(ctx, moment, tx, table, progress); err != nil {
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
