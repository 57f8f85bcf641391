package learn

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

	"kickabout/game/internal/nnue"
)

// checkpoint is all that a run needs to go on. Each round's games are a file of their own.
type checkpoint struct {
	Variant string
	Round   int
	Steps   int // batches learnt
	Oldest  int // the first round whose games are still kept
	Model   *Model
}

func (r *run[S]) gamesFile(round int) string {
	return filepath.Join(r.Dir, fmt.Sprintf("games-%d.gob", round))
}

func (r *run[S]) begin() (*checkpoint, error) {
	if _, err := nnue.New(r.Shape.Size, r.Width); err != nil {
		return nil, err
	}
	c := &checkpoint{Variant: r.Name, Oldest: 1, Model: newModel(r.Shape, r.Width, rand.New(rand.NewPCG(r.Seed, 0)))}
	if r.From != "" {
		file, err := os.ReadFile(r.From)
		if err != nil {
			return nil, err
		}
		n, err := nnue.Read(r.Shape.Size, bytes.NewReader(file))
		if err != nil {
			return nil, fmt.Errorf("%s holds no weights for %s: %w", r.From, r.Name, err)
		}
		if n.Width != r.Width {
			return nil, fmt.Errorf("%s needs --width %d", r.From, n.Width)
		}
		c.Model.adopt(n)
	}
	return c, os.MkdirAll(r.Dir, 0o750)
}

func (r *run[S]) resume() (err error) {
	r.checkpoint, err = load[checkpoint](filepath.Join(r.Dir, "checkpoint.gob"))
	if errors.Is(err, fs.ErrNotExist) {
		r.checkpoint, err = r.begin()
	}
	if err != nil {
		return err
	}
	if r.Variant != r.Name || r.Model.Width != r.Width {
		return fmt.Errorf("%s holds a run for %s with --width %d", r.Dir, r.Variant, r.Model.Width)
	}
	r.Model.prepare(r.Shape)
	for round := r.Oldest; round <= r.Round; round++ {
		games, err := load[S](r.gamesFile(round))
		if err != nil {
			return err
		}
		r.kept = append(r.kept, games)
	}
	return nil
}

// save adds a round's games, and writes the checkpoint and the weights.
func (r *run[S]) save(fresh *S) error {
	r.kept = append(r.kept, fresh)
	expired := max(len(r.kept)-r.Window, 0)
	r.kept, r.Oldest = r.kept[expired:], r.Oldest+expired
	n, err := r.Model.quantise()
	if err != nil {
		return err
	}
	if err := replace(r.gamesFile(r.Round), func(w io.Writer) error { return gob.NewEncoder(w).Encode(fresh) }); err != nil {
		return err
	}
	if err := replace(filepath.Join(r.Dir, r.Name+".net"), n.Write); err != nil {
		return err
	}
	err = replace(filepath.Join(r.Dir, "checkpoint.gob"), func(w io.Writer) error { return gob.NewEncoder(w).Encode(r.checkpoint) })
	for round := r.Oldest - expired; round < r.Oldest && err == nil; round++ {
		err = os.Remove(r.gamesFile(round))
	}
	return err
}

func load[T any](path string) (*T, error) {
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
