package network

import (
	"golang.org/x/sys/cpu"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

var hasKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

func list(from *sheets, numbers *numbering, to *featureList) int {
	if hasKernels {
		return listBMI(from, numbers, to)
	}
	return listPortable(from, numbers, to)
}

func numberPoints(reach *pitch.Reach, free *[256]uint8, first, to *[256]nnue.Feature) {
	if hasKernels {
		numberPointsAVX2(reach, free, first, to)
	} else {
		numberPointsPortable(reach, free, first, to)
	}
}

//go:noescape
func listBMI(from *sheets, numbers *numbering, to *featureList) int

//go:noescape
func numberPointsAVX2(reach *pitch.Reach, free *[256]uint8, first, to *[256]nnue.Feature)
