//go:build kernels

package network

import "kickabout/game/papersoccer/pitch"

func list(from *sheets, numbers *numbering, to *featureList) int {
	return int(listSIMD(from, numbers, to))
}

func numberPoints(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers) {
	numberPointsSIMD(&reach.Ring, free, first, to)
}

func compare(was, now *sheets, stale *pitch.Set, to *flips) {
	compareSIMD(was, now, stale, &to.on, &to.off)
}

//go:wasmimport network/kernels.wat list
//go:noescape
func listSIMD(from *sheets, numbers *numbering, to *featureList) int32

//go:wasmimport network/kernels.wat numberPoints
//go:noescape
func numberPointsSIMD(rings *[pitch.Rings]pitch.Set, free *[256]uint8, first, to *pointNumbers)

//go:wasmimport network/kernels.wat fillInReach
//go:noescape
func fillInReach(drawn *[linePlanes]pitch.Set, s *sheets)

//go:wasmimport network/kernels.wat renumbered
//go:noescape
func renumbered(was, now *pointNumbers, stale *pitch.Set)

//go:wasmimport network/kernels.wat compare
//go:noescape
func compareSIMD(was, now *sheets, stale *pitch.Set, on, off *sheets)
