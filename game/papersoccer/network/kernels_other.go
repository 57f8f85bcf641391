//go:build !amd64 && !(wasm && kernels)

package network

import "kickabout/game/papersoccer/pitch"

func list(from *sheets, numbers *numbering, to *featureList) int {
	return listPortable(from, numbers, to)
}

func numberPoints(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers) {
	numberPointsPortable(reach, free, first, to)
}

func fillInReach(drawn *[linePlanes]pitch.Set, s *sheets) {
	fillInReachPortable(drawn, s)
}

func renumbered(was, now *pointNumbers, stale *pitch.Set) {
	renumberedPortable(was, now, stale)
}

func compare(was, now *sheets, stale *pitch.Set, to *flips) {
	comparePortable(was, now, stale, to)
}
