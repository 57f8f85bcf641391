package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"

	"github.com/jackc/pgx/v5"
)

// CopyTo copies a SQLite database, as of one moment, into an empty PostgreSQL one: all of it or none.
func (s *Store) CopyTo(ctx context.Context, to *Store, progress io.Writer) error {
	if s.postgres || !to.postgres {
		return errors.New("copy-db copies from a SQLite file to a postgres:// URL")
	}
	own, ownErr := schemaVersion(ctx, s.db)
	latest, latestErr := schemaVersion(ctx, to.db)
	if err := errors.Join(ownErr, latestErr); err != nil {
		return err
	}
	if own == latest {
		return s.copyTables(ctx, to, progress)
	}
	// Migrations also change rows, so an earlier release's must go through them. The source stays as it is.
	return withDraft(s.path, s.path+".upgraded", func(draft string) error {
		if err := copyInto(ctx, s.db, draft); err != nil {
			return err
		}
		upgraded, err := OpenDraft(ctx, draft)
		if err != nil {
			return err
		}
		return errors.Join(upgraded.copyTables(ctx, to, progress), upgraded.Close())
	})
}

// tablesParentsFirst orders a SQLite database's tables by the longest chain of foreign keys that leads from each.
const tablesParentsFirst = `WITH RECURSIVE chain (name, reached, depth) AS (
		SELECT name, name, 0 FROM (` + sqliteTables + `) WHERE name <> 'goose_db_version'
		UNION SELECT name, key."table", depth + 1 FROM chain, pragma_foreign_key_list(reached) key WHERE key."table" <> reached)
	SELECT name FROM chain GROUP BY name ORDER BY MAX(depth), name`

func (s *Store) copyTables(ctx context.Context, to *Store, progress io.Writer) error {
	moment, err := s.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = moment.Rollback() }() // it only read
	tables, err := tableNames(ctx, moment, tablesParentsFirst)
	if err != nil {
		return err
	}
	conn, err := to.db.Conn(ctx)
	if err != nil {
		return err
	}
	err = conn.Raw(func(driver any) error {
		return pgx.BeginFunc(ctx, driver.(timedConn).native(), func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `SET LOCAL statement_timeout = 0; SET LOCAL idle_in_transaction_session_timeout = 0`); err != nil {
				return err
			}
			for _, table := range tables {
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
