package learn

import "golang.org/x/sys/cpu"

// gather needs a vector whose length is a positive multiple of 32, and so does scatter.
func gather(vector, rows []float32, terms []term) {
	if cpu.X86.HasAVX2 && len(terms) > 0 {
		gatherAVX2(vector, rows, terms)
	} else {
		gatherPortable(vector, rows, terms)
	}
}

func scatter(vector, rows []float32, terms []term) {
	if cpu.X86.HasAVX2 && len(terms) > 0 {
		scatterAVX2(vector, rows, terms)
	} else {
		scatterPortable(vector, rows, terms)
	}
}

//go:noescape
func gatherAVX2(vector, rows []float32, terms []term)

//go:noescape
func scatterAVX2(vector, rows []float32, terms []term)
