//go:build !amd64 && !(wasm && kernels)

package nnue

// Accumulate adds the rows of on to the sums, and subtracts those of off.
func Accumulate(sums, weights []int16, on, off []Feature) { accumulatePortable(sums, weights, on, off) }

func forward(sums, second []int16, head *Head) int32 { return forwardPortable(sums, second, head) }

func dense(sums, weights []int16, out *[Hidden]int32) { densePortable(sums, weights, out) }
