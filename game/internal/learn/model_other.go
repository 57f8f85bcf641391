//go:build !amd64

package learn

func addScaled(to, from []float32, scale float32) { addScaledPortable(to, from, scale) }
