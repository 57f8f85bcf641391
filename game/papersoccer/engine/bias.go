package engine

import "kickabout/game/papersoccer/pitch"

// arrival identifies a turn, so that it is recognised in other positions.
type arrival struct {
	turn uint64 // its lines, its start and its side
	end  pitch.Point
}

// departure returns a key that, XORed with the hash after a turn from p, gives that turn's key.
func departure(p *pitch.Position) uint64 {
	start := uint64(p.Ball)<<1 | uint64(p.Mover)
	return p.Hash() ^ start*0x9e3779b97f4a7c15
}

// bias is what a search has learnt of the network's errors after one side's turns, in log-odds.
// The positions of one search are so alike that earlier errors predict about half of the next.
type bias struct {
	all   float32
	end   [256]float32
	class [1 << 13]float32
	turn  [1 << 13]float32
}

// correct returns the log-odds that the next mover wins.
func (b *bias) correct(by arrival, seen impression) int {
	return int(seen.logOdds) + int(b.all+b.end[by.end]+b.class[seen.class>>3]+b.turn[by.turn>>51])
}

// learn moves the correction toward a position's searched value, which runs from -1 to 1.
func (b *bias) learn(by arrival, seen impression, worth, weight float32, rates *[4]float32) {
	const logOddsPerUnit = 512 // in an even position
	miss := logOddsPerUnit * weight * (worth - squash(b.correct(by, seen)).unit())
	b.all += rates[0] * miss
	b.end[by.end] += rates[1] * miss
	b.class[seen.class>>3] += rates[2] * miss
	b.turn[by.turn>>51] += rates[3] * miss
}
