package learn

import "golang.org/x/sys/cpu"

// addScaled needs a length that is a positive multiple of 32.
func addScaled(to, from []float32, scale float32) {
	if cpu.X86.HasAVX2 {
		addScaledAVX2(to, from, scale)
	} else {
		addScaledPortable(to, from, scale)
	}
}

//go:noescape
func addScaledAVX2(to, from []float32, scale float32)
