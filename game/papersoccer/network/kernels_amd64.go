package network

import "golang.org/x/sys/cpu"

func accumulate(sums, weights []int16, on, off []Feature) {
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

//go:noescape
func accumulateAVX2(sums, weights []int16, on, off []Feature)

//go:noescape
func forwardAVX2(sums, second []int16, head *Head) int32
