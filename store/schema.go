package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"io/fs"
	"slices"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrationFiles embed.FS

// What can be wrong with a database.
var (
	ErrNewer   = errors.New("it was written by a newer release of Kickabout; upgrade, or restore a backup")
	ErrEmpty   = errors.New("it holds no Kickabout data")
	errForeign = errors.New("it belongs to another program; give Kickabout a file of its own")
)

func migrations(dialect goose.Dialect, db *sql.DB, options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Sub(migrationFiles, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(dialect, db, files, options...)
}

// The queries that list a database's tables.
const (
	sqliteTables   = `SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'`
	postgresTables = `SELECT tablename FROM pg_tables WHERE schemaname = ANY (current_schemas(false))`
)

func tableNames(ctx context.Context, db runner, query string) ([]string, error) {
	return collect(ctx, &Reader{runner: db}, func(rows *sql.Rows, name *string) error { return rows.Scan(name) }, query)
}

// examine says, without writing, why a database cannot be opened for a purpose.
func examine(ctx context.Context, db *sql.DB, provider *goose.Provider, listTables string, purpose access) error {
	names, err := tableNames(ctx, db, listTables)
	if err != nil {
		return err
	}
	ours := slices.Contains(names, "marks") && slices.Contains(names, "seats") && slices.Contains(names, "goose_db_version")
	others := slices.ContainsFunc(names, func(name string) bool { return name != "goose_db_version" })
	switch {
	case !ours && others && listTables == sqliteTables: // a PostgreSQL database may be shared on purpose
		return errForeign
	case !ours && purpose == toRead:
		return ErrEmpty
	case !slices.Contains(names, "goose_db_version"):
		return nil
	}
	stored, err := schemaVersion(ctx, db)
	if err != nil {
		return err
	}
	if sources := provider.ListSources(); stored > sources[len(sources)-1].Version {
		return ErrNewer
	}
	return nil
}

func schemaVersion(ctx context.Context, db runner) (version int64, err error) {
	err = (&Reader{runner: db}).row(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&version)
	return version, err
}
