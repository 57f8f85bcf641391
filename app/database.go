package app

import (
	"cmp"
	"context"
	"errors"

	"kickabout/app/backups"
	"kickabout/config"
	"kickabout/store"
)

// BackupFolder returns where the settings have the daily backups go, or "" if there are none.
func BackupFolder(s config.Settings) (string, error) {
	switch {
	case store.IsPostgres(s.Database) && s.BackupDir != "":
		return "", errors.New("BACKUP_DIR is for SQLite; leave it out, and back PostgreSQL up with pg_dump")
	case store.IsPostgres(s.Database) || s.NoBackups:
		return "", nil
	}
	path, err := store.SQLiteFile(s.Database)
	return cmp.Or(s.BackupDir, backups.DefaultFolder(path)), err
}

// RefuseEmptyStart returns an error if the settings name a SQLite file that is gone, while its backups or kept copies are there.
func RefuseEmptyStart(ctx context.Context, s config.Settings) error {
	if store.IsPostgres(s.Database) {
		return nil
	}
	path, err := store.SQLiteFile(s.Database)
	if err != nil {
		return err
	}
	return backups.RefuseEmptyStart(ctx, path, cmp.Or(s.BackupDir, backups.DefaultFolder(path)))
}

func openStore(ctx context.Context, o Options) (*store.Store, error) {
	if !store.IsPostgres(o.Database) {
		path, err := store.SQLiteFile(o.Database)
		if err != nil {
			return nil, err
		}
		if err := backups.CatchUp(ctx, path, o.Log); err != nil {
			return nil, err
		}
	}
	db, err := store.OpenToServe(ctx, o.Database)
	if err != nil {
		return nil, err
	}
	db.LimitConnections(o.DatabaseConnections)
	if err := db.SyncJournal(ctx); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}
