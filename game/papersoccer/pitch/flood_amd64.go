package pitch

import "golang.org/x/sys/cpu"

func spread(open *[8]Set, bouncy *Set, r *Reach) {
	if cpu.X86.HasAVX2 {
		spreadAVX2(open, bouncy, r)
	} else {
		spreadPortable(open, bouncy, r)
	}
}

func gather(open *[8]Set, bouncy, zone *Set) {
	if cpu.X86.HasAVX2 {
		gatherAVX2(open, bouncy, zone)
	} else {
		gatherPortable(open, bouncy, zone)
	}
}

//go:noescape
func spreadAVX2(open *[8]Set, bouncy *Set, r *Reach)

//go:noescape
func gatherAVX2(open *[8]Set, bouncy, zone *Set)
