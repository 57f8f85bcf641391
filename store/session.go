package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"

	"kickabout/game"
)

// runner is a pool, a connection or a transaction. Its arguments are as database/sql takes them.
type runner interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

// session runs the store's SQL, inside a transaction or outside.
type session struct {
	runner
	postgres bool
	// saved holds the matches and tournaments that a PostgreSQL transaction has changed.
	saved *[]game.ID
}

func (s *session) exec(ctx context.Context, query string, args ...any) error {
	_, err := s.ExecContext(ctx, query, args...)
	return err
}

// changed runs a statement and reports whether it touched a row.
func (s *session) changed(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := s.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// row is a query's one result. Scanning none is game.ErrNotFound.
type row struct {
	rows *sql.Rows
	err  error
}

func (s *session) row(ctx context.Context, query string, args ...any) row {
	rows, err := s.QueryContext(ctx, query, args...)
	return row{rows, err}
}

func (r row) Scan(into ...any) error {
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
func collect[T any](ctx context.Context, s *session, scan func(*sql.Rows, *T) error, query string, args ...any) (all []T, err error) {
	rows, err := s.QueryContext(ctx, query, args...)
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
	return all, nil
}

func (s *session) ids(ctx context.Context, query string, args ...any) ([]game.ID, error) {
	return collect(ctx, s, func(rows *sql.Rows, id *game.ID) error { return rows.Scan(id) }, query, args...)
}

// noteSaved has other processes told of a change, once it is committed.
func (s *session) noteSaved(ids ...game.ID) {
	if s.saved != nil {
		*s.saved = append(*s.saved, ids...)
	}
}

// skipLocked lets processes claim different rows without waiting for each other.
func (s *session) skipLocked() string {
	if s.postgres {
		return " FOR UPDATE SKIP LOCKED"
	}
	return ""
}

// prepared keeps SQLite's statements, which cost more to parse than to run.
// The store has a fixed set of queries, so it stays small.
type prepared struct {
	prepare func(context.Context, string) (*sql.Stmt, error)
	// broken returns why no statement may run any more.
	broken  func() error
	mu      sync.Mutex
	byQuery map[string]*sql.Stmt
}

func newPrepared(prepare func(context.Context, string) (*sql.Stmt, error), broken func() error) *prepared {
	return &prepared{prepare: prepare, broken: broken, byQuery: map[string]*sql.Stmt{}}
}

func (p *prepared) statement(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	if err := p.broken(); err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if statement = p.byQuery[query]; statement == nil {
		if statement, err = p.prepare(ctx, query); err == nil {
			p.byQuery[query] = statement
		}
	}
	return statement, err
}

// The statements are short, and the driver would start a goroutine to watch each context.

func (p *prepared) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	ctx = context.WithoutCancel(ctx)
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (p *prepared) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	ctx = context.WithoutCancel(ctx)
	statement, err := p.statement(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (p *prepared) close() (err error) {
	for _, statement := range p.byQuery {
		err = errors.Join(err, statement.Close())
	}
	return err
}
