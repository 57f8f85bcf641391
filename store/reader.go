package store

import (
	"context"
	"database/sql"
	"errors"

	"kickabout/game"
)

// runner is a pool, a connection or a transaction. Its arguments are as database/sql takes them.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// Reader has every read, inside a transaction or outside. No read takes a lock.
type Reader struct {
	runner   runner
	postgres bool
}

// row is a query's one result. Scanning none is game.ErrNotFound.
type row struct {
	rows *sql.Rows
	err  error
	done context.CancelFunc
}

// limit gives a read its timeout. SQLite's reads wait for nobody.
func (r *Reader) limit(ctx context.Context) (context.Context, context.CancelFunc) {
	if !r.postgres {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, readTimeout)
}

func (r *Reader) row(ctx context.Context, query string, args ...any) row {
	ctx, done := r.limit(ctx)
	rows, err := r.runner.QueryContext(ctx, query, args...)
	return row{rows, err, done}
}

func (r row) Scan(into ...any) error {
	defer r.done()
	if r.err != nil {
		return r.err
	}
	if r.rows.Next() {
		return errors.Join(r.rows.Scan(into...), r.rows.Close())
	}
	if err := r.rows.Err(); err != nil {
		return err
	}
	return game.ErrNotFound
}

// collect reads every row of a query.
func collect[T any](ctx context.Context, r *Reader, scan func(*sql.Rows, *T) error, query string, args ...any) (all []T, err error) {
	ctx, done := r.limit(ctx)
	defer done()
	rows, err := r.runner.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, rows.Err(), rows.Close()) }()
	for rows.Next() {
		var item T
		if err := scan(rows, &item); err != nil {
			return nil, err
		}
		all = append(all, item)
	}
	if r.postgres && ctx.Err() != nil { // a scan that it cut short must not pass for damage
		return nil, ctx.Err()
	}
	return all, nil
}

func (r *Reader) ids(ctx context.Context, query string, args ...any) ([]game.ID, error) {
	return collect(ctx, r, func(rows *sql.Rows, id *game.ID) error { return rows.Scan(id) }, query, args...)
}

// skipLocked lets processes claim different rows without waiting for each other.
func (r *Reader) skipLocked() string {
	if r.postgres {
		return " FOR UPDATE SKIP LOCKED"
	}
	return ""
}
