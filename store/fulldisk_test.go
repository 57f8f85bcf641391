package store_test

import (
	"context"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
)

// fillDisk keeps a SQLite file from growing through the connections that a store opens from now on.
// SQLite then fails a write with the same error as on a full disk.
func fillDisk(path string) {
	sqlite.RegisterConnectionHook(func(conn sqlite.ExecQuerierContext, dsn string) error {
		if !strings.Contains(dsn, filepath.ToSlash(path)+"?") {
			return nil
		}
		_, err := conn.ExecContext(context.Background(), `PRAGMA max_page_count = 1`, nil)
		return err
	})
}
