package network

import (
	"math/bits"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// sheets holds a set of points for each kind of input: first the points' own, then the planes.
type sheets [1 + planeCount]pitch.Set

// numbering gives the feature of each point on each sheet.
type numbering [1 + planeCount][256]nnue.Feature

// featureList has room for all the features of a position.
type featureList [1024]nnue.Feature

// listPortable writes the features of the points that are on the sheets, and counts them.
func listPortable(from *sheets, numbers *numbering, to *featureList) (count int) {
	for sheet := range from {
		for p := range from[sheet].Points {
			to[count] = numbers[sheet][p]
			count++
		}
	}
	return count
}

// numberPointsPortable adds each point's state to its first feature. The result is of use only for points in reach.
func numberPointsPortable(reach *pitch.Reach, free *[256]uint8, first, to *[256]nnue.Feature) {
	for ring := range reach.Ring {
		for p := range reach.Ring[ring].Points {
			lines := max(bits.OnesCount8(free[p]), 1) // only a goal is in reach with none
			to[p] = first[p] + nnue.Feature(ring*FreeCounts+lines-1)
		}
	}
}
