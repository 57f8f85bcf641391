package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/people"
	"kickabout/store"
	"kickabout/text"
)

// withPerson runs a command on behalf of the person with a Discord ID.
func withPerson(ctx context.Context, typed string, use func(people.People, *store.Store, access.Asker) error) error {
	id, err := discordID(typed)
	if err != nil {
		return err
	}
	return withService(ctx, store.Open, func(s *service.Service, db *store.Store) error {
		return use(s.People, db, access.Asker{Actor: game.Actor{User: game.UserID(id)}})
	})
}

type eraseCommand struct {
	User string `arg:"" help:"The person's Discord ID."`
}

func (cmd eraseCommand) Run(ctx context.Context, c *console) error {
	return withPerson(ctx, cmd.User, func(all people.People, db *store.Store, who access.Asker) error {
		known, err := all.Knows(ctx, who)
		if err != nil {
			return err
		}
		// Even someone unknown may be in a backup, and must not come back with it.
		if err := all.Forget(ctx, who); err != nil {
			return err
		}
		unrebuilt, err := wipeTraces(ctx, db)
		if err != nil {
			return fmt.Errorf("%s is not in the database, but may still be on the disk: %w", who.User, err)
		}
		if !known {
			c.say("Nothing is stored about " + string(who.User) + ", so nothing was erased.")
			return nil
		}
		c.say("Erased " + string(who.User) + ".")
		if unrebuilt {
			c.say("Old copies of their rows may be in the file's unused space until the bot's next start, which rebuilds it.")
		}
		return nil
	})
}

// scrubPatience is how long an erasure waits for a backup that is reading SQLite's log.
const scrubPatience = 10 * time.Minute

// wipeTraces removes what killed backups have left, and waits until SQLite's log has been emptied.
func wipeTraces(ctx context.Context, db *store.Store) (unrebuilt bool, err error) {
	s, err := settings()
	if err != nil || store.IsPostgres(s.Database) {
		return false, err
	}
	path, err := store.SQLiteFile(s.Database)
	if err != nil {
		return false, err
	}
	ctx, cancel := context.WithTimeout(ctx, scrubPatience)
	defer cancel()
	if unrebuilt, err = db.AwaitScrub(ctx); err != nil {
		return false, fmt.Errorf("the log has not been emptied yet, and the bot will go on trying: %w", err)
	}
	return unrebuilt, errors.Join(store.RemoveAbandonedDrafts(path), store.RemoveAbandonedDraftsIn(s.BackupDir))
}

type exportCommand struct {
	User string `arg:"" help:"The person's Discord ID."`
	File string `arg:"" help:"The ZIP file to make. It must not exist."`
}

func (cmd exportCommand) Run(ctx context.Context, c *console) error {
	return withPerson(ctx, cmd.User, func(all people.People, _ *store.Store, who access.Asker) error {
		file, err := os.OpenFile(cmd.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		if err := errors.Join(all.Export(ctx, who, text.English.Player, file), file.Close()); err != nil {
			return errors.Join(err, os.Remove(cmd.File))
		}
		c.say("Exported to " + cmd.File)
		return nil
	})
}
