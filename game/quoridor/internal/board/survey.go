package board

import "kickabout/game"

// Survey is both pawns' ways home, and what each fence would do to them.
type Survey struct {
	Ways [2]Way
	// Legal holds the fences that could be placed. It is empty once nobody has any.
	Legal Fences
}

// Way is one seat's part of a Survey.
type Way struct {
	Length int
	// Shortest holds the squares of all the shortest ways.
	Shortest Squares
	// Delays holds the steps that each fence would add, and Hindrances those that add any.
	Delays     [128]int8
	Hindrances Fences

	// within holds the squares at most so many steps from home, up to farthest.
	within   [Size * Size]Squares
	farthest int
}

// Take surveys a legal position.
func (s *Survey) Take(b *Board) {
	s.Measure(b)
	s.TryFences(b)
}

// Measure is the first half of Take, which leaves the fences out.
func (s *Survey) Measure(b *Board) {
	for seat := range s.Ways {
		s.Ways[seat].measure(b, game.Seat(seat))
	}
}

func (w *Way) measure(b *Board, seat game.Seat) {
	w.within[0], w.farthest = goalRows[seat], 0
	for reached := w.within[0]; ; w.farthest++ {
		wider := reached.or(b.around(reached))
		if wider == reached {
			break
		}
		reached, w.within[w.farthest+1] = wider, wider
	}
	w.Length = w.From(b.Pawns[seat])
	front := only(b.Pawns[seat])
	w.Shortest = front
	for left := w.Length - 1; left >= 0; left-- {
		front = b.around(front).and(w.within[left])
		w.Shortest = w.Shortest.or(front)
	}
}

// From returns how far a square that the pawn can reach is from home.
func (w *Way) From(s Square) (steps int) {
	for at := only(s); steps < w.farthest && !w.within[steps].meets(at); {
		steps++
	}
	return steps
}

// Distances gives From for all such squares.
func (w *Way) Distances(to *[Size * Size]int8) {
	var nearer Squares
	for steps, reached := range w.within[:w.farthest+1] {
		for s := range reached.except(nearer).All {
			to[s] = int8(steps)
		}
		nearer = reached
	}
}

// Detoured returns the squares from which the fences cost a seat more than so many steps.
func (w *Way) Detoured(seat game.Seat, steps int) (squares Squares) {
	for straight := 1; straight < Size; straight++ {
		row := [2]int{Size - 1 - straight, straight}[seat]
		squares = squares.or(rows[row].except(w.within[min(straight+steps, w.farthest)]))
	}
	return squares
}

// TryFences is the second half of Take. Only a fence across every shortest way can delay a pawn
// or shut it in, so it floods just for those that are across two of them.
func (s *Survey) TryFences(b *Board) {
	if s.Legal = b.room(); b.Stock == [2]int8{} {
		s.Legal = Fences{}
	}
	for seat := range s.Ways {
		w, pawn := &s.Ways[seat], only(b.Pawns[seat])
		w.Delays, w.Hindrances = [128]int8{}, Fences{}
		for f := range s.Legal.and(w.across(b, pawn, 0)).and(w.across(b, pawn, 3)).All {
			switch length := distance(pawn, goalRows[seat], b.north.except(cuts[f][0]), b.east.except(cuts[f][1])); {
			case length < 0:
				s.Legal[f>>6] &^= 1 << (f & 63)
			case length > w.Length:
				w.Delays[f] = int8(length - w.Length)
				w.Hindrances.Add(f)
			}
		}
	}
	s.Ways[0].Hindrances = s.Ways[0].Hindrances.and(s.Legal)
}

// across returns the fences across one shortest way. It prefers west to east with an order of 0, and the reverse with 3.
func (w *Way) across(b *Board, at Squares, order int) Fences {
	var north, east Squares
	for left := w.Length - 1; left >= 0; left-- {
		steps := [4]Squares{at.minus(1).and(b.east), at.and(b.north).plus(Size), at.minus(Size).and(b.north), at.and(b.east).plus(1)}
		try := 0
		for !steps[(try^order)&3].meets(w.within[left]) {
			try++
		}
		next := steps[(try^order)&3]
		switch try ^ order {
		case 0:
			east = east.or(next)
		case 1:
			north = north.or(at)
		case 2:
			north = north.or(next)
		default:
			east = east.or(at)
		}
		at = next
	}
	return Fences{north.or(north.minus(1)).corners(), east.or(east.minus(Size)).corners()}
}
