//go:build !amd64

package train

func addScaled(to, from []float32, scale float32) { addScaledPortable(to, from, scale) }
