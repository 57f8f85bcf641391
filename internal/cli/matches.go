package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kickabout/game"
	"kickabout/internal/games"
	"kickabout/internal/text"
	"kickabout/render"
	"kickabout/store"
)

type verifyCommand struct {
	Match string `arg:"" help:"The match's ID, as /replay and the API show it."`
}

func (cmd verifyCommand) Run(ctx context.Context, c *console) error {
	s, err := settings()
	if err != nil {
		return err
	}
	return withStore(ctx, s.Database, func(db *store.Store) error {
		m, err := game.NewService(game.Config{Store: db, Library: games.All().Library()}).Match(ctx, game.ID(game.Tidy(cmd.Match)))
		if err != nil {
			return err
		}
		if err := m.Verify(); err != nil {
			return fmt.Errorf("match %s does not agree: %w", m.ID, err)
		}
		c.say(fmt.Sprintf("Match %s agrees: %s, %s, %d moves.", m.ID, m.Kind, m.Status, len(m.Log)))
		return nil
	})
}

type renderCommand struct {
	Notation string `arg:"" type:"existingfile" help:"A file with the notation that /replay gives."`
	Output   string `arg:"" help:"A .png for the last position, or a .gif for the whole match."`
	Language string `default:"en" help:"Language of the words in the picture."`
}

func (cmd renderCommand) Run() error {
	file, err := os.Open(cmd.Notation)
	if err != nil {
		return err
	}
	notation, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), game.MaxNotation+1))
	if err := errors.Join(err, file.Close()); err != nil {
		return err
	}
	all := games.All()
	m, err := game.ParseNotation(string(notation), all.Library())
	if err != nil {
		return fmt.Errorf("%s: %w", cmd.Notation, err)
	}
	scene, painter := render.NewScene(m, text.Match(cmd.Language)), all.Painters()[m.Kind]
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
