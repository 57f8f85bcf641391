//go:build !amd64

package network

import (
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

func list(from *sheets, numbers *numbering, to *featureList) int {
	return listPortable(from, numbers, to)
}

func numberPoints(reach *pitch.Reach, free *[256]uint8, first, to *[256]nnue.Feature) {
	numberPointsPortable(reach, free, first, to)
}
