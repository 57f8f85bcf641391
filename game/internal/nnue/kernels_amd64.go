package nnue

import "golang.org/x/sys/cpu"

// Accumulate adds the rows of on to the sums, and subtracts those of off.
func Accumulate(sums, weights []int16, on, off []Feature) {
	if cpu.X86.HasAVX2 {
		accumulateAVX2(sums, weights, on, off)
	} else {
		accumulatePortable(sums, weights, on, off)
	}
}

func forward(sums, second []int16, head *Head) int32 {
	if cpu.X86.HasAVX2 {
		return forwardAVX2(sums, second, head)
	}
	return forwardPortable(sums, second, head)
}

func dense(sums, weights []int16, out *[Hidden]int32) {
	if cpu.X86.HasAVX2 {
		denseAVX2(sums, weights, out)
	} else {
		densePortable(sums, weights, out)
	}
}

//go:noescape
func denseAVX2(sums, weights []int16, out *[Hidden]int32)

//go:noescape
func accumulateAVX2(sums, weights []int16, on, off []Feature)

//go:noescape
func forwardAVX2(sums, second []int16, head *Head) int32
