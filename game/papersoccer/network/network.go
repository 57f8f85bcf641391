package network

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io"
	"sync"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// Sizes and fixed-point scales.
const (
	Hidden     = nnue.Hidden     // neurons in the second layer
	MaxWidth   = nnue.MaxWidth   // neurons in the first layer, a multiple of 32
	One        = nnue.One        // 1.0 in an activation, a first-layer weight or the result
	DenseScale = nnue.DenseScale // 1.0 in a later weight
)

// Network maps a position to the log-odds that its mover wins, through two
// layers of clipped rectifiers. It is read-only and may be shared.
type Network struct {
	Layout *Layout
	Width  int
	First  []int16 // a row of Width for each input, and one more for the bias
	Second []int16 // by pair of inputs, then neuron: the order that VPMADDWD wants
	Head   Head
}

// Head holds the small tables.
type Head nnue.Head

func (l *Layout) network(w *nnue.Weights, err error) (*Network, error) {
	if err != nil {
		return nil, err
	}
	return &Network{l, w.Width, w.First, w.Second, Head(w.Head)}, nil
}

// New returns a network of zeros.
func New(g *pitch.Pitch, width int) (*Network, error) {
	layout := NewLayout(g)
	return layout.network(nnue.New(nnue.Size{Inputs: layout.Inputs}, width))
}

// Write stores the weights: gzip around little-endian integers.
func (n *Network) Write(w io.Writer) error {
	return (&nnue.Weights{Width: n.Width, First: n.First, Second: n.Second, Head: nnue.Head(n.Head)}).Write(w)
}

// Read loads what Write stored for the same pitch.
func Read(g *pitch.Pitch, r io.Reader) (*Network, error) {
	layout := NewLayout(g)
	return layout.network(nnue.Read(nnue.Size{Inputs: layout.Inputs}, r))
}

//go:embed weights
var weights embed.FS

// Embedded returns the shipped network of a variant.
func Embedded(v pitch.Variant) *Network { return embedded[v]() }

var embedded = func() map[pitch.Variant]func() *Network {
	loaders := map[pitch.Variant]func() *Network{}
	for _, v := range pitch.Variants {
		loaders[v] = sync.OnceValue(func() *Network {
			if v.Size == pitch.Large { // its games are too long to learn from as well
				standard := pitch.Variant{Size: pitch.Standard, Schoolyard: v.Schoolyard}
				return loaders[standard]().Stretch(standard.Pitch(), v.Pitch())
			}
			file, missing := weights.ReadFile("weights/" + v.String() + ".net")
			n, err := Read(v.Pitch(), bytes.NewReader(file))
			if err != nil {
				panic(fmt.Sprintf("embedded weights for %v: %v", v, errors.Join(missing, err)))
			}
			return n
		})
	}
	return loaders
}()
