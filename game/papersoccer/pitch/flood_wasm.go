//go:build kernels

package pitch

func spread(open *[8]Set, bouncy *Set, r *Reach) { spreadSIMD(open, bouncy, &r.Ring, &r.All) }

//go:wasmimport pitch/flood.wat spread
//go:noescape
func spreadSIMD(open *[8]Set, bouncy *Set, rings *[Rings]Set, all *Set)

//go:wasmimport pitch/flood.wat gather
//go:noescape
func gather(open *[8]Set, bouncy, zone *Set)
