package engine

import (
	"math"
	"sync"

	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/board"
)

// File names the weights.
const File = "quoridor/quoridor.net"

// Embedded returns the shipped network.
var Embedded = sync.OnceValue(func() *nnue.Weights { return nnue.Shipped(Size, File) })

// judge runs the network for one goroutine.
type judge struct {
	Sight
	net     *nnue.Weights
	sums    [nnue.MaxWidth]int16
	outputs [outputs]int32
	// odds holds each option's, and total their sum.
	odds  []float32
	total float32
}

// softening is the policy's softmax temperature. Above 1, the search still tries unlikely moves.
const softening = 1.2

// oddsBehind holds the odds of a move that is so many sixteenths behind the likeliest in log-odds.
var oddsBehind = func() (table [256]float32) {
	for i := range table {
		table[i] = float32(math.Exp(-float64(i) / 16 / softening))
	}
	return table
}()

// evaluate returns the worth of a measured position to its mover, from -1 to 1, and leaves the odds of its options.
func (j *judge) evaluate(b *board.Board) float32 {
	j.lookFurther(b, 0)
	sums := j.sums[:j.net.Width]
	copy(sums, j.net.First[inputs*j.net.Width:])
	nnue.Accumulate(sums, j.net.First, j.Features, nil)
	j.net.Policy(sums, j.outputs[:])

	var logOdds [256]int32
	likeliest := int32(math.MinInt32)
	for i, o := range j.Options {
		logOdds[i] = j.outputs[o.Outputs[0]] + j.outputs[o.Outputs[1]] + j.outputs[o.Outputs[2]]
		likeliest = max(likeliest, logOdds[i])
	}
	j.odds, j.total = j.odds[:0], 0
	for _, own := range logOdds[:len(j.Options)] {
		odds := oddsBehind[min(uint32(likeliest-own)/(nnue.One*nnue.DenseScale/16), 255)]
		j.odds, j.total = append(j.odds, odds), j.total+odds
	}
	return float32(math.Tanh(float64(nnue.Value(sums, j.net.Second, &j.net.Head)) / (2 * nnue.One)))
}
