package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"kickabout/app/games"
	"kickabout/game"
	"kickabout/game/record"
	"kickabout/render"
	"kickabout/service"
	"kickabout/store"
	"kickabout/text"
)

// withService runs a command on the configured database.
func withService(ctx context.Context, open opener, use func(*service.Service, *store.Store) error) error {
	s, err := settings()
	if err != nil {
		return err
	}
	return withStore(ctx, open, s.Database, func(db *store.Store) error {
		return use(service.New(service.Config{Store: db, Library: games.All().Library(), Log: slog.New(slog.DiscardHandler)}), db)
	})
}

type verifyCommand struct {
	Match string `arg:"" optional:"" help:"The match's ID, as /replay and the API show it. Without one, everything is checked."`
	All   bool   `help:"Check every match and tournament."`
}

func (cmd verifyCommand) Run(ctx context.Context, c *console) error {
	if cmd.All && cmd.Match != "" {
		return errors.New("give --all or an ID, not both")
	}
	return withService(ctx, store.OpenToRead, func(s *service.Service, db *store.Store) error {
		if cmd.Match == "" {
			return verifyAll(ctx, c, s, db)
		}
		verdict, err := verify(ctx, s, game.ID(game.NormalizeName(cmd.Match)))
		if err == nil {
			c.say(verdict)
		}
		return err
	})
}

func verify(ctx context.Context, s *service.Service, id game.ID) (string, error) {
	m, err := s.Upkeep.Verify(ctx, id)
	if m == nil {
		return "Tournament " + string(id) + " holds together.", err
	}
	return fmt.Sprintf("Match %s agrees: %s, %s, %d moves.", m.ID, m.Kind, m.Status, len(m.Log)), nil
}

func verifyAll(ctx context.Context, c *console, s *service.Service, db *store.Store) error {
	checked, failed := 0, 0
	ids, err := db.AllIDs(ctx, "", 1000)
	for ; len(ids) > 0; ids, err = db.AllIDs(ctx, ids[len(ids)-1], 1000) {
		for _, id := range ids {
			checked++
			if _, err := verify(ctx, s, id); err != nil && ctx.Err() == nil {
				failed++
				c.say(err.Error())
			}
		}
	}
	if err != nil || failed > 0 {
		return cmp.Or(err, fmt.Errorf("%d of %d matches and tournaments fail", failed, checked))
	}
	c.say(fmt.Sprintf("All %d matches and tournaments agree.", checked))
	return nil
}

type discardCommand struct {
	ID string `arg:"" help:"The ID that the log or verify gives."`
}

func (cmd discardCommand) Run(ctx context.Context, c *console) error {
	id := game.ID(game.NormalizeName(cmd.ID))
	return withService(ctx, store.Open, func(s *service.Service, _ *store.Store) error {
		if err := s.Upkeep.Discard(ctx, id); err != nil {
			return fmt.Errorf("%.40q: %w", id, err)
		}
		c.say("Removed " + string(id) + ".")
		return nil
	})
}

type renderCommand struct {
	Notation string    `arg:"" type:"existingfile" help:"A record: what /replay gives, or the turns as other programs write them."`
	Output   string    `arg:"" help:"A .png for the last position, or a .gif for the whole match."`
	Game     game.Kind `help:"The game, if the record does not name it."`
	Number   int       `help:"Which game to draw, from 1, if the file holds several."`
	Language string    `default:"en" help:"Language of the words in the picture."`
}

func (cmd renderCommand) Run(c *console) error {
	all := games.All()
	m, err := cmd.read(all.Library())
	if several, ok := errors.AsType[*record.SeveralGames](err); ok {
		const listed = 20
		return fmt.Errorf("%s: %w Use --number.\n%s", cmd.Notation, err, strings.Join(text.Contents(several, listed), "\n"))
	} else if err != nil {
		return fmt.Errorf("%s: %w", cmd.Notation, err)
	}
	if m.Remarks != nil {
		c.say(text.English.Remarks(m.Remarks))
	}
	scene, painter := render.NewScene(m.Match, text.Match(cmd.Language)), all.Painters()[m.Kind]
	var picture []byte
	switch strings.ToLower(filepath.Ext(cmd.Output)) {
	case ".png":
		picture = render.PNG(scene.Still(painter).Paint)
	case ".gif":
		picture, err = render.Replay(scene, painter)
	default:
		err = fmt.Errorf("%s must end in .png or .gif", cmd.Output)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(cmd.Output, picture, 0o644)
}

func (cmd renderCommand) read(library game.Library) (record.Transcript, error) {
	file, err := os.Open(cmd.Notation)
	if err != nil {
		return record.Transcript{}, err
	}
	whole, err := record.Decode(file)
	if err := errors.Join(err, file.Close()); err != nil {
		return record.Transcript{}, err
	}
	chosen, err := record.Choose(whole, cmd.Number)
	if err != nil {
		return record.Transcript{}, err
	}
	return record.ReadTranscript(chosen, cmd.Game, library)
}
