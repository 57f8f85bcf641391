//go:build kernels

package nnue

import "unsafe"

// Accumulate adds the rows of on to the sums, and subtracts those of off.
func Accumulate(sums, weights []int16, on, off []Feature) {
	accumulateSIMD(&sums[0], int32(len(sums)), &weights[0], unsafe.SliceData(on), int32(len(on)), unsafe.SliceData(off), int32(len(off)))
}

func forward(sums, second []int16, head *Head) int32 {
	hidden := head.SecondBias
	dense(sums, second, &hidden)
	return outputSIMD(&hidden, &head.Output)
}

func dense(sums, weights []int16, out *[Hidden]int32) {
	denseSIMD(&sums[0], int32(len(sums)), &weights[0], out)
}

//go:wasmimport nnue/kernels.wat accumulate
//go:noescape
func accumulateSIMD(sums *int16, width int32, weights *int16, on *Feature, ons int32, off *Feature, offs int32)

//go:wasmimport nnue/kernels.wat dense
//go:noescape
func denseSIMD(sums *int16, width int32, weights *int16, out *[Hidden]int32)

//go:wasmimport nnue/kernels.wat output
//go:noescape
func outputSIMD(hidden, weights *[Hidden]int32) int32
