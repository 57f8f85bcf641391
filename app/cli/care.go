package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"kickabout/app"
	"kickabout/config"
	"kickabout/store"
)

type opener func(ctx context.Context, url string) (*store.Store, error)

// withStore opens a database that is there already, so that a mistyped path makes no new one.
func withStore(ctx context.Context, open opener, url string, use func(*store.Store) error) error {
	if path, err := missingFile(url); path != "" || err != nil {
		return cmp.Or(err, errors.New("there is no database at "+path))
	}
	db, err := open(ctx, url)
	if err != nil {
		return err
	}
	return errors.Join(use(db), db.Close())
}

// missingFile returns the path of a SQLite database that is not there, and otherwise "".
func missingFile(url string) (string, error) {
	if store.IsPostgres(url) {
		return "", nil
	}
	path, err := store.SQLiteFile(url)
	if _, absent := os.Stat(path); err == nil && errors.Is(absent, fs.ErrNotExist) {
		return path, nil
	}
	return "", err
}

type backupCommand struct {
	File string `arg:"" help:"The file to make. It must not exist."`
}

func (cmd backupCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err == nil {
		err = withStore(ctx, store.OpenToRead, s.Database, func(db *store.Store) error { return db.Backup(ctx, cmd.File) })
	}
	if err == nil {
		c.say("Backed up to " + cmd.File)
	}
	return err
}

type copyCommand struct {
	From string `arg:"" help:"The SQLite file."`
	To   string `arg:"" help:"The postgres:// URL."`
}

func (cmd copyCommand) Run(ctx context.Context, c *console) error {
	if store.IsPostgres(cmd.From) || !store.IsPostgres(cmd.To) { // before the target is migrated
		return errors.New("copy-db copies from a SQLite file to a postgres:// URL")
	}
	return withStore(ctx, store.OpenToRead, cmd.From, func(from *store.Store) error {
		return withStore(ctx, store.Open, cmd.To, func(to *store.Store) error { return from.CopyTo(ctx, to, c.out) })
	})
}

func examineDatabase(ctx context.Context, s config.Settings) (string, error) {
	folder, err := app.BackupFolder(s)
	if err != nil {
		return "", err
	}
	if err := app.RefuseEmptyStart(ctx, s); err != nil {
		return "", err
	}
	found, err := examineLocation(ctx, s.Database)
	if folder == "" {
		return found + "; the bot makes no backups of it", err
	}
	return found + "; its daily backups go to " + folder, err
}

func examineLocation(ctx context.Context, url string) (string, error) {
	path, err := missingFile(url)
	if err != nil {
		return "", err
	}
	if path == "" {
		return examineExisting(ctx, url)
	}
	probe, err := os.CreateTemp(filepath.Dir(path), "kickabout-doctor")
	if err != nil {
		return "", fmt.Errorf("%s cannot be made; give DATABASE_URL a folder that exists and can be written: %w", path, err)
	}
	return path + " will be made at the first start", errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func examineExisting(ctx context.Context, url string) (string, error) {
	err := withStore(ctx, store.OpenToRead, url, func(db *store.Store) error { return db.CheckWritable(ctx) })
	if errors.Is(err, store.ErrEmpty) {
		return "it is empty, and will be set up at the first start", nil
	}
	return "it opens, and may be written", err
}

type healthCommand struct{}

func (healthCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	host, port, err := net.SplitHostPort(s.OpsAddr)
	if err != nil {
		return errors.New("OPS_ADDR is not set")
	}
	address := net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address+"/readyz", nil)
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 4 * time.Second}).Do(request)
	if err != nil {
		return err
	}
	_, err = io.Copy(c.out, response.Body)
	if response.StatusCode != http.StatusOK {
		err = errors.New("not ready")
	}
	return errors.Join(err, response.Body.Close())
}
