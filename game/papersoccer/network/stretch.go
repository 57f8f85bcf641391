package network

import (
	"kickabout/game/internal/nnue"
	"kickabout/game/papersoccer/pitch"
)

// Stretch carries a network over to a pitch that is as large as its own, or one
// size larger. Two columns and two rows are then doubled, and share their weights.
func (n *Network) Stretch(from, to *pitch.Pitch) *Network {
	twin := func(p pitch.Point) pitch.Point {
		return pitch.At(squeeze(p.X(), to.Width, from.Width, 2), squeeze(p.Y(), to.Length+2, from.Length+2, 5))
	}
	var sharers [256]int16
	for p := range to.Points.Points {
		sharers[twin(p)]++
	}
	out := &Network{n.Weights, NewLayout(to)}
	out.First = make([]int16, (out.Layout.Inputs+1)*n.Width)
	carry := func(into, source nnue.Feature, among int16) {
		for i, w := range n.First[int(source)*n.Width:][:n.Width] {
			out.First[int(into)*n.Width+i] = w / among
		}
	}
	carry(nnue.Feature(out.Layout.Inputs), nnue.Feature(n.Layout.Inputs), 1)
	for p := range to.Points.Points {
		q := twin(p)
		for state := range nnue.Feature(PointStates) {
			carry(out.Layout.point[pitch.Up][p]+state, n.Layout.point[pitch.Up][q]+state, sharers[q])
		}
		for plane := range planeCount {
			among, d := sharers[q], pitch.Direction(plane)
			if plane == ballPlane {
				among = 1
			}
			if plane >= linePlanes || to.HasLine(p, d) && from.HasLine(q, d) {
				carry(out.Layout.plane[pitch.Up][plane][p], n.Layout.plane[pitch.Up][plane][q], among)
			}
		}
	}
	return out
}

// squeeze maps 0 to last onto 0 to fewer, doubling the lines that are so far from each end.
func squeeze(i, last, fewer, doubled int) int {
	if 2*i > last {
		return fewer - squeeze(last-i, last, fewer, doubled)
	}
	if i > doubled {
		return i - (last-fewer)/2
	}
	return i
}
