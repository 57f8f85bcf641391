package network

import (
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"sync"

	"kickabout/game/papersoccer/pitch"
)

// Sizes and fixed-point scales.
const (
	Hidden     = 32   // neurons in the second layer
	MaxWidth   = 256  // neurons in the first layer, a multiple of 32
	One        = 256  // 1.0 in an activation, a first-layer weight or the result
	DenseScale = 1024 // 1.0 in a later weight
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

// Head holds the small tables. The assembly relies on their order.
type Head struct {
	SecondBias [Hidden]int32
	Output     [Hidden]int32
	OutputBias int32
}

// New returns a network of zeros.
func New(g *pitch.Pitch, width int) (*Network, error) {
	if width < 32 || width > MaxWidth || width%32 != 0 {
		return nil, fmt.Errorf("width %d is not a multiple of 32 from 32 to %d", width, MaxWidth)
	}
	layout := NewLayout(g)
	return &Network{Layout: layout, Width: width, First: make([]int16, (layout.Inputs+1)*width), Second: make([]int16, width*Hidden)}, nil
}

// Write stores the weights: gzip around little-endian integers.
func (n *Network) Write(w io.Writer) error {
	z := gzip.NewWriter(w)
	le := binary.LittleEndian
	return errors.Join(binary.Write(z, le, uint16(n.Width)), binary.Write(z, le, n.First),
		binary.Write(z, le, n.Second), binary.Write(z, le, &n.Head), z.Close())
}

// Read loads what Write stored for the same pitch.
func Read(g *pitch.Pitch, r io.Reader) (*Network, error) {
	z, err := gzip.NewReader(r)
	if err != nil {
		return nil, err
	}
	le := binary.LittleEndian
	var width uint16
	if err := binary.Read(z, le, &width); err != nil {
		return nil, err
	}
	n, err := New(g, int(width))
	if err != nil {
		return nil, err
	}
	return n, errors.Join(binary.Read(z, le, n.First), binary.Read(z, le, n.Second), binary.Read(z, le, &n.Head))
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
