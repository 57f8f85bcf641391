package engine

import (
	"kickabout/game"
	"kickabout/game/internal/nnue"
	"kickabout/game/quoridor/internal/board"
)

const (
	cells   = board.Size * board.Size
	stocks  = 11
	longest = 31 // path length at which the input is capped
	widest  = 15 // lead at which the input is capped
	leads   = 2*widest + 1
)

// The first input of each group. Those of a side come twice: for the mover, and then for the opponent.
const (
	pawnInput      = 0
	shortestInput  = pawnInput + cells
	detourInput    = shortestInput + cells
	farDetourInput = detourInput + cells
	stockInput     = farDetourInput + cells
	lengthInput    = stockInput + stocks
	leadStockInput = lengthInput + longest + 1
	threatInput    = leadStockInput + leads*stocks // the most that one of their fences would gain
	afterInput     = threatInput + widest + 1      // their lead after that
	sideInputs     = afterInput + leads

	fenceInput  = 2 * sideInputs
	stocksInput = fenceInput + 128
	leadInput   = stocksInput + stocks*stocks
	inputs      = leadInput + leads
)

// The first output of each group. A move's log-odds are the sum of three: for its place, its effect and its contacts.
const (
	fenceOutput   = 0
	stepOutput    = fenceOutput + 128
	delayOutput   = stepOutput + 5*5
	advanceOutput = delayOutput + 6*3
	contactOutput = advanceOutput + 5
	outputs       = 192
)

// Size is the network's.
var Size = nnue.Size{Inputs: inputs, Outputs: outputs}

// view turns the board so that the mover heads up, and perhaps mirrors it.
type view struct {
	square [cells]nnue.Feature
	fence  [128]uint8
}

var views = func() (all [2][2]view) {
	turn := func(place, places, turned int) int { return place + turned*(places-1-2*place) }
	for i := range 4 {
		mover, mirror := i/2, i%2
		v := &all[mover][mirror]
		for s := range board.Square(cells) {
			v.square[s] = nnue.Feature(board.Size*turn(s.Row(), board.Size, mover) + turn(s.File(), board.Size, mirror))
		}
		for f := range board.Fence(128) {
			v.fence[f] = uint8(board.FenceAt(turn(f.Square().File(), 8, mirror), turn(f.Square().Row(), 8, mover), f.Upright()))
		}
	}
	return all
}()

// Option is a legal move, with the policy's outputs that add up to its log-odds.
type Option struct {
	Move    board.Move
	Outputs [3]uint8
}

// Sight is a position encoded for the network. Its memory is reused.
type Sight struct {
	Features []nnue.Feature
	Options  []Option
	survey   board.Survey
}

// Look encodes a running position. With a mirror of 1 it swaps left and right.
func (s *Sight) Look(b *board.Board, mirror int) {
	s.survey.Measure(b)
	s.lookFurther(b, mirror)
}

func (s *Sight) lookFurther(b *board.Board, mirror int) {
	s.survey.TryFences(b)
	v := &views[b.Mover][mirror]
	s.listFeatures(b, v)
	s.listSteps(b, v)
	if b.Stock[b.Mover] > 0 {
		s.listFences(b, v)
	}
}

func clipLead(lead int) int { return min(max(lead, -widest), widest) + widest }

func (s *Sight) listFeatures(b *board.Board, v *view) {
	on := s.Features[:0]
	for side, seat := range [2]game.Seat{b.Mover, b.Mover.Other()} {
		base, own, other := side*sideInputs, &s.survey.Ways[seat], &s.survey.Ways[seat.Other()]
		for plane, squares := range [3]board.Squares{own.Shortest, own.Detoured(seat, 1), own.Detoured(seat, 4)} {
			for square := range squares.All {
				on = append(on, nnue.Feature(base+shortestInput+plane*cells)+v.square[square])
			}
		}
		stock, lead, threat := int(b.Stock[seat]), other.Length-own.Length, 0
		for f := range other.Hindrances.All {
			threat = max(threat, min(stock, 1)*int(other.Delays[f]-own.Delays[f]))
		}
		for _, input := range [...]int{
			pawnInput + int(v.square[b.Pawns[seat]]), stockInput + stock, lengthInput + min(own.Length, longest),
			leadStockInput + clipLead(lead)*stocks + stock, threatInput + min(threat, widest), afterInput + clipLead(lead+threat),
		} {
			on = append(on, nnue.Feature(base+input))
		}
	}
	for f := range board.KeyOf(b).Fences.All {
		on = append(on, fenceInput+nnue.Feature(v.fence[f]))
	}
	pair := stocks*int(b.Stock[b.Mover]) + int(b.Stock[b.Mover.Other()])
	lead := s.survey.Ways[b.Mover.Other()].Length - s.survey.Ways[b.Mover].Length
	s.Features = append(on, nnue.Feature(stocksInput+pair), nnue.Feature(leadInput+clipLead(lead)))
}

func (s *Sight) listSteps(b *board.Board, v *view) {
	var buffer [5]board.Square
	own, from := &s.survey.Ways[b.Mover], board.Square(v.square[b.Pawns[b.Mover]])
	s.Options = s.Options[:0]
	for _, square := range b.PawnMoves(buffer[:0]) {
		to := board.Square(v.square[square])
		step, advance := 5*(to.Row()-from.Row()+2)+to.File()-from.File()+2, own.Length-own.From(square)+2
		speaking := [3]uint8{uint8(stepOutput + step), uint8(advanceOutput + advance), outputs - 1}
		s.Options = append(s.Options, Option{board.PawnTo(square), speaking})
	}
}

func (s *Sight) listFences(b *board.Board, v *view) {
	own, other := &s.survey.Ways[b.Mover], &s.survey.Ways[b.Mover.Other()]
	var dangers board.Fences
	for f := range own.Hindrances.All {
		if own.Delays[f]-other.Delays[f] > 1 {
			dangers.Add(f)
		}
	}
	one, two := board.KeyOf(b).Fences.Contacts()
	spoilers := dangers.Clashes()
	for f := range s.survey.Legal.All {
		bit := func(set *board.Fences) uint8 { return uint8(set[f>>6&1] >> (f & 63) & 1) }
		delays, contacts := uint8(3*min(other.Delays[f], 5)+min(own.Delays[f], 2)), bit(&one)+bit(&two)+3*bit(&spoilers)
		s.Options = append(s.Options, Option{board.Move(f), [3]uint8{v.fence[f], delayOutput + delays, contactOutput + contacts}})
	}
}
