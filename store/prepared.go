package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
)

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

// ExecContext ignores cancellation, as QueryContext does: statements are short, and the driver would watch each with a goroutine.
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
