package network

import (
	"math/bits"

	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// sheets holds a set of points for each kind of input: first the points' own, then the planes.
type sheets [1 + planeCount]pitch.Set

// flips holds the inputs to set and those to clear.
type flips struct{ on, off sheets }

// pointNumbers gives the feature of each point on one sheet.
type pointNumbers [256]nnue.Feature

// numbering has them for each sheet.
type numbering [1 + planeCount]pointNumbers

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
func numberPointsPortable(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers) {
	for ring := range reach.Ring {
		for p := range reach.Ring[ring].Points {
			lines := max(bits.OnesCount8(free[p]), 1) // only a goal is in reach with none
			to[p] = first[p] + nnue.Feature(ring*FreeCounts+lines-1)
		}
	}
}

// fillInReachPortable puts the drawn lines that touch a point of the first sheet on their sheets, and trims the scoring zones to it.
func fillInReachPortable(drawn *[linePlanes]pitch.Set, s *sheets) {
	for d := range pitch.Direction(linePlanes) {
		farEnds := s[0].Shifted(d.Opposite())
		for w, here := range &s[0] {
			s[1+d][w] = drawn[d][w] & (here | farEnds[w])
		}
	}
	for w, here := range &s[0] {
		s[1+attackPlane][w] &= here
		s[1+defendPlane][w] &= here
	}
}

// renumberedPortable finds the points whose numbers differ.
func renumberedPortable(was, now *pointNumbers, stale *pitch.Set) {
	*stale = pitch.Set{}
	for p := range now {
		if now[p] != was[p] {
			stale.Add(pitch.Point(p))
		}
	}
}

// comparePortable finds the flips from one position's sheets to the next one's, and then overwrites the former.
// A stale point that stays on the first sheet is both cleared and set.
func comparePortable(was, now *sheets, stale *pitch.Set, to *flips) {
	for sheet := range now {
		for w := range now[sheet] {
			same := was[sheet][w] & now[sheet][w]
			if sheet == 0 {
				same &^= stale[w]
			}
			to.on[sheet][w], to.off[sheet][w] = now[sheet][w]&^same, was[sheet][w]&^same
		}
	}
	*was = *now
}
