package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/service"
	"kickabout/service/access"
	"kickabout/service/people"
	"kickabout/store"
	"kickabout/text"
)

// withPerson runs a command on behalf of the person with a Discord ID.
func withPerson(ctx context.Context, typed string, use func(people.People, access.Asker) error) error {
	id := strings.Trim(strings.TrimSpace(typed), "<@!>") // as a mention is copied
	if _, err := strconv.ParseUint(id, 10, 64); err != nil {
		return fmt.Errorf("%.40q is not a Discord ID, which is a long number", typed)
	}
	return withService(ctx, store.Open, func(s *service.Service, _ *store.Store) error {
		return use(s.People, access.Asker{Actor: game.Actor{User: game.UserID(id)}})
	})
}

type eraseCommand struct {
	User string `arg:"" help:"The person's Discord ID."`
}

func (cmd eraseCommand) Run(ctx context.Context, c *console) error {
	return withPerson(ctx, cmd.User, func(all people.People, who access.Asker) error {
		if err := all.Forget(ctx, who); err != nil {
			return err
		}
		c.say("Erased " + string(who.User) + ".")
		return nil
	})
}

type exportCommand struct {
	User string `arg:"" help:"The person's Discord ID."`
	File string `arg:"" help:"The ZIP file to make. It must not exist."`
}

func (cmd exportCommand) Run(ctx context.Context, c *console) error {
	return withPerson(ctx, cmd.User, func(all people.People, who access.Asker) error {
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
