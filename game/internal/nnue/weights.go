// Package nnue runs the engines' networks in 16-bit integers. A few of many inputs are on; their rows add up to a layer of
// clipped rectifiers. That feeds a second such layer and the value, and in some networks also a linear policy.
package nnue

import (
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"kickabout/game/weights"
)

// Sizes and fixed-point scales.
const (
	Hidden     = 32   // neurons in the second layer
	MaxWidth   = 256  // neurons in the first layer, a multiple of 32
	One        = 256  // 1.0 in an activation, a first-layer weight or the result
	DenseScale = 1024 // 1.0 in a later weight
)

// Feature is the index of one input, and of its row of first-layer weights.
type Feature uint16

// Size is how many inputs a game's network has, and how many outputs its policy: a multiple of Hidden.
type Size struct{ Inputs, Outputs int }

// Weights are read-only and may be shared.
type Weights struct {
	Width  int
	First  []int16 // a row of Width for each input, and one more for the bias
	Second []int16 // by pair of inputs, then neuron: the order that VPMADDWD wants
	Head   Head
	// PolicyRows holds a block like Second for each Hidden outputs.
	PolicyRows []int16
	PolicyBias []int32
}

// Head holds the small tables. The assembly relies on their order.
type Head struct {
	SecondBias [Hidden]int32
	Output     [Hidden]int32
	OutputBias int32
}

// New returns a network of zeros.
func New(size Size, width int) (*Weights, error) {
	if width < 32 || width > MaxWidth || width%32 != 0 {
		return nil, fmt.Errorf("width %d is not a multiple of 32 from 32 to %d", width, MaxWidth)
	}
	return &Weights{
		Width: width, First: make([]int16, (size.Inputs+1)*width), Second: make([]int16, width*Hidden),
		PolicyRows: make([]int16, width*size.Outputs), PolicyBias: make([]int32, size.Outputs),
	}, nil
}

// Write stores the weights: gzip around little-endian integers.
func (w *Weights) Write(to io.Writer) error {
	z, le := gzip.NewWriter(to), binary.LittleEndian
	return errors.Join(binary.Write(z, le, uint16(w.Width)), binary.Write(z, le, w.First), binary.Write(z, le, w.Second),
		binary.Write(z, le, &w.Head), binary.Write(z, le, w.PolicyRows), binary.Write(z, le, w.PolicyBias), z.Close())
}

// Read loads what Write stored for the same size.
func Read(size Size, file io.Reader) (*Weights, error) {
	z, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return ReadUnpacked(size, z)
}

// Shipped loads a file of package weights. One that cannot be read is a fault of the build.
func Shipped(size Size, name string) *Weights {
	file, err := weights.Open(name)
	if err != nil {
		panic(err)
	}
	w, err := ReadUnpacked(size, file)
	if err != nil {
		panic(fmt.Errorf("%s: %w", name, err))
	}
	return w
}

// ReadUnpacked is Read without the gzip.
func ReadUnpacked(size Size, from io.Reader) (*Weights, error) {
	le := binary.LittleEndian
	var width uint16
	if err := binary.Read(from, le, &width); err != nil {
		return nil, err
	}
	w, err := New(size, int(width))
	if err != nil {
		return nil, err
	}
	return w, errors.Join(readRows(from, w.First, w.Width), binary.Read(from, le, w.Second), binary.Read(from, le, &w.Head),
		binary.Read(from, le, w.PolicyRows), binary.Read(from, le, w.PolicyBias))
}

// readRows is binary.Read without its copy of the whole layer and its call for each weight.
func readRows(from io.Reader, layer []int16, width int) error {
	stored := make([]byte, 2*width)
	for row := range slices.Chunk(layer, width) {
		if _, err := io.ReadFull(from, stored); err != nil {
			return err
		}
		for i := range row {
			row[i] = int16(binary.LittleEndian.Uint16(stored[2*i:]))
		}
	}
	return nil
}
