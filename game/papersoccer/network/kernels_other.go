//go:build !amd64

package network

func accumulate(sums, weights []int16, on, off []Feature) { accumulatePortable(sums, weights, on, off) }

func forward(sums, second []int16, head *Head) int32 { return forwardPortable(sums, second, head) }
