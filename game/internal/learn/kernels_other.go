//go:build !amd64

package learn

func gather(vector, rows []float32, terms []term) { gatherPortable(vector, rows, terms) }

func scatter(vector, rows []float32, terms []term) { scatterPortable(vector, rows, terms) }
