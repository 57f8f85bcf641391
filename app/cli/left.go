package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"kickabout/bot"
	"kickabout/game"
	"kickabout/store"
)

type leftCommand struct {
	Servers  []string `arg:"" optional:"" help:"Only these servers' IDs, however lately they have played."`
	Erase    bool     `help:"Erase their data, for good. Without this, nothing is changed."`
	IdleDays uint16   `default:"30" help:"Spare a server that has played within so many days, as members can with their own installs."`
}

func (cmd leftCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	if s.Token == "" {
		return errNoToken
	}
	open := store.OpenToRead
	if cmd.Erase {
		open = store.Open
	}
	return withStore(ctx, open, s.Database, func(db *store.Store) error {
		asked, err := cmd.candidates(ctx, db)
		if err != nil {
			return err
		}
		left, err := bot.Left(ctx, botConfig(c, s), asked)
		if err != nil {
			return fmt.Errorf("nothing was changed, since it is not known which servers the bot is in: %w", err)
		}
		for _, server := range asked {
			if len(cmd.Servers) > 0 && !slices.Contains(left, server) {
				return fmt.Errorf("%s still has the bot or its commands, so nothing was changed", server)
			}
		}
		return cmd.seeTo(ctx, c, db, left)
	})
}

// candidates returns the servers that were named, or else all that anything is stored about.
func (cmd leftCommand) candidates(ctx context.Context, db *store.Store) (named []game.Community, err error) {
	stored, err := db.Communities(ctx)
	if err != nil || len(cmd.Servers) == 0 {
		return stored, err
	}
	for _, typed := range cmd.Servers {
		id, err := discordID(typed)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(stored, game.Community(id)) {
			return nil, errors.New("nothing is stored about a server " + id)
		}
		named = append(named, game.Community(id))
	}
	slices.Sort(named)
	return slices.Compact(named), nil
}

func (cmd leftCommand) seeTo(ctx context.Context, c *console, db *store.Store, left []game.Community) error {
	due := 0
	for _, server := range left {
		usage, err := db.Usage(ctx, server)
		if err != nil {
			return err
		}
		fate := cmd.reasonToSpare(usage)
		if fate == "" {
			due++
			if fate, err = cmd.eraseIfAsked(ctx, db, server); err != nil {
				return fmt.Errorf("%s is not wholly erased; run this again: %w", server, err)
			}
		}
		c.say(fmt.Sprintf("%s  matches: %d  last used: %s  %s", server, usage.Matches, dateOf(usage.Last), fate))
	}
	if !cmd.Erase {
		c.say(fmt.Sprintf("Servers left: %d. With --erase, %d would be erased.", len(left), due))
		return nil
	}
	c.say(fmt.Sprintf("Servers left: %d. Erased: %d.", len(left), due))
	if due < len(cmd.Servers) && due < len(left) {
		return errors.New("a server that was named is not erased")
	}
	_, err := wipeTraces(ctx, db)
	return err
}

func (cmd leftCommand) reasonToSpare(u store.Usage) string {
	switch {
	case u.Unfinished > 0:
		return fmt.Sprintf("spared: unfinished matches or tournaments: %d", u.Unfinished)
	case len(cmd.Servers) == 0 && u.Last.After(time.Now().AddDate(0, 0, -int(cmd.IdleDays))):
		return fmt.Sprintf("spared: used within %d days", cmd.IdleDays)
	}
	return ""
}

func (cmd leftCommand) eraseIfAsked(ctx context.Context, db *store.Store, server game.Community) (fate string, err error) {
	if !cmd.Erase {
		return "can be erased", nil
	}
	return "erased", db.EraseCommunity(ctx, server)
}

func dateOf(t time.Time) string {
	if t.IsZero() {
		return "unknown"
	}
	return t.Format(time.DateOnly)
}
