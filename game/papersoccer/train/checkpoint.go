package train

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"kickabout/game/papersoccer/network"
)

// checkpoint is all that a run needs to go on. Each round's games are a file of their own.
type checkpoint struct {
	Variant string
	Round   int
	Steps   int // batches learnt
	Oldest  int // the first round whose games are still kept
	Model   *model
	window  []*samples
}

func gamesFile(plan Plan, round int) string {
	return filepath.Join(plan.Dir, fmt.Sprintf("games-%d.gob", round))
}

func begin(plan Plan, layout *network.Layout) (*checkpoint, error) {
	if _, err := network.New(plan.Variant.Pitch(), plan.Width); err != nil {
		return nil, err
	}
	c := &checkpoint{Variant: plan.Variant.String(), Oldest: 1, Model: newModel(layout, plan.Width, rand.New(rand.NewPCG(plan.Seed, 0)))}
	if plan.From != "" {
		file, err := os.ReadFile(plan.From)
		if err != nil {
			return nil, err
		}
		n, err := network.Read(plan.Variant.Pitch(), bytes.NewReader(file))
		if err != nil {
			return nil, fmt.Errorf("%s holds no weights for this pitch: %w", plan.From, err)
		}
		if n.Width != plan.Width {
			return nil, fmt.Errorf("%s needs --width %d", plan.From, n.Width)
		}
		c.Model.adopt(n)
	}
	return c, os.MkdirAll(plan.Dir, 0o750)
}

func resume(plan Plan) (*checkpoint, error) {
	layout := network.NewLayout(plan.Variant.Pitch())
	c, err := load[checkpoint](filepath.Join(plan.Dir, "checkpoint.gob"))
	if errors.Is(err, fs.ErrNotExist) {
		c, err = begin(plan, layout)
	}
	if err != nil {
		return nil, err
	}
	if c.Variant != plan.Variant.String() || c.Model.Width != plan.Width {
		return nil, fmt.Errorf("%s holds a run with --variant %s --width %d", plan.Dir, c.Variant, c.Model.Width)
	}
	c.Model.prepare(layout)
	for round := c.Oldest; round <= c.Round; round++ {
		games, err := load[samples](gamesFile(plan, round))
		if err != nil {
			return nil, err
		}
		c.window = append(c.window, games)
	}
	return c, nil
}

// save adds a round's games, and writes the checkpoint and the weights.
func (c *checkpoint) save(plan Plan, fresh *samples) error {
	c.window = append(c.window, fresh)
	expired := max(len(c.window)-plan.Window, 0)
	c.window, c.Oldest = c.window[expired:], c.Oldest+expired
	n, err := c.Model.quantise(plan.Variant.Pitch())
	if err != nil {
		return err
	}
	if err := replace(gamesFile(plan, c.Round), func(w io.Writer) error { return gob.NewEncoder(w).Encode(fresh) }); err != nil {
		return err
	}
	if err := replace(filepath.Join(plan.Dir, c.Variant+".net"), n.Write); err != nil {
		return err
	}
	err = replace(filepath.Join(plan.Dir, "checkpoint.gob"), func(w io.Writer) error { return gob.NewEncoder(w).Encode(c) })
	for round := c.Oldest - expired; round < c.Oldest && err == nil; round++ {
		err = os.Remove(gamesFile(plan, round))
	}
	return err
}

func load[T checkpoint | samples](path string) (*T, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	value := new(T)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(value); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return value, nil
}

// replace writes through a rename, so that an interrupted run leaves whole files.
func replace(path string, write func(io.Writer) error) error {
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data.Bytes(), 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
