package game

// Seat is a player's place in a match, from 0. Seat 0 moves first.
type Seat int8

// Nobody stands for no seat: a bystander, a draw, or the clock.
const Nobody Seat = -1

// Other returns the opponent in a two-seat match.
func (s Seat) Other() Seat { return 1 - s }

// Seats is a set of seats.
type Seats uint8

// Only returns the set of this one seat.
func (s Seat) Only() Seats { return 1 << s }

// Has reports whether seat is in the set.
func (s Seats) Has(seat Seat) bool { return seat >= 0 && s>>seat&1 != 0 }

// First returns the lowest seat in the set, or Nobody.
func (s Seats) First() Seat {
	for seat := range s.All {
		return seat
	}
	return Nobody
}

// All yields the seats in order.
func (s Seats) All(yield func(Seat) bool) {
	for seat := range Seat(8) {
		if s.Has(seat) && !yield(seat) {
			return
		}
	}
}

// Pairs yields each seat of the set with each other one.
func (s Seats) Pairs(yield func(seat, other Seat) bool) {
	for seat := range s.All {
		for other := range (s &^ seat.Only()).All {
			if !yield(seat, other) {
				return
			}
		}
	}
}
