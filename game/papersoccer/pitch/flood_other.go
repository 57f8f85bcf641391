//go:build !amd64 && !(wasm && kernels)

package pitch

func spread(open *[8]Set, bouncy *Set, r *Reach) { spreadPortable(open, bouncy, r) }

func gather(open *[8]Set, bouncy, zone *Set) { gatherPortable(open, bouncy, zone) }
