package network

import (
	"golang.org/x/sys/cpu"

	"kickabout/game/papersoccer/pitch"
)

var hasKernels = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

func list(from *sheets, numbers *numbering, to *featureList) int {
	if hasKernels {
		return listBMI(from, numbers, to)
	}
	return listPortable(from, numbers, to)
}

func numberPoints(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers) {
	if hasKernels {
		numberPointsAVX2(reach, free, first, to)
	} else {
		numberPointsPortable(reach, free, first, to)
	}
}

func fillInReach(drawn *[linePlanes]pitch.Set, s *sheets) {
	if hasKernels {
		fillInReachAVX2(drawn, s)
	} else {
		fillInReachPortable(drawn, s)
	}
}

func renumbered(was, now *pointNumbers, stale *pitch.Set) {
	if hasKernels {
		renumberedAVX2(was, now, stale)
	} else {
		renumberedPortable(was, now, stale)
	}
}

func compare(was, now *sheets, stale *pitch.Set, to *flips) {
	if hasKernels {
		compareAVX2(was, now, stale, to)
	} else {
		comparePortable(was, now, stale, to)
	}
}

//go:noescape
func listBMI(from *sheets, numbers *numbering, to *featureList) int

//go:noescape
func numberPointsAVX2(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers)

//go:noescape
func fillInReachAVX2(drawn *[linePlanes]pitch.Set, s *sheets)

//go:noescape
func renumberedAVX2(was, now *pointNumbers, stale *pitch.Set)

//go:noescape
func compareAVX2(was, now *sheets, stale *pitch.Set, to *flips)
