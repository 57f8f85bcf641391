package game

import "time"

// Effort is what one seat has put into a match.
type Effort struct {
	Turns    int
	Thinking time.Duration
}

// Efforts reads each seat's effort off the log. Moves that the match began with are nobody's.
// Where dice are rolled, thinking starts with the roll, and where all move at once, with the round.
func (m *Match) Efforts() []Effort {
	efforts := make([]Effort, len(m.Players))
	_, rolls := m.State.(Automatic)
	var since, previous time.Duration
	var counted Seats
	for i, entry := range m.Log {
		opens := i == 0 || m.Log[i-1].Turn != entry.Turn
		if opens {
			counted = 0
		}
		if opens || !m.Simultaneous() {
			since = previous
		}
		previous = entry.At
		if i < m.Given || entry.Move.Shared() || rolls && opens {
			continue
		}
		if !counted.Has(entry.Seat) {
			efforts[entry.Seat].Turns++
		}
		counted |= entry.Seat.Only()
		efforts[entry.Seat].Thinking += entry.At - since
	}
	return efforts
}
