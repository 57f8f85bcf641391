package cli

import (
	"context"
	"errors"
	"fmt"

	"kickabout/app/backups"
	"kickabout/store"
)

type restoreCommand struct {
	File string `arg:"" type:"existingfile" help:"The backup. It is only read."`
}

func (cmd restoreCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if store.IsPostgres(s.Database) {
		return errors.New("restore is for SQLite; restore PostgreSQL with pg_restore")
	}
	path, err := store.SQLiteFile(s.Database)
	if err != nil {
		return err
	}
	r, err := backups.Restore(ctx, cmd.File, path)
	if err != nil {
		return err
	}
	c.say("Restored " + path + " from " + cmd.File + ".")
	if r.Kept != "" {
		c.say("What was there is kept as " + r.Kept + ".")
	}
	if r.Erased > 0 {
		c.say(fmt.Sprintf("Erased again, as they were after the backup: %d.", r.Erased))
	}
	if r.Revoked > 0 {
		c.say(fmt.Sprintf("Links and tokens revoked again: %d.", r.Revoked))
	}
	if r.Blind {
		c.say("Anyone erased since the backup is back, and so is any link or token revoked since: neither the replaced database nor " +
			store.JournalOf(path) + " could be read. If you have that file, put it there before you start the bot.")
	}
	return nil
}
