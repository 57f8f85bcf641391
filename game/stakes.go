package game

import "maps"

// Change is what a match did to a seat's rating. It is zero for a seat that was not rated.
type Change struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Certainty is what the match added to 1/Deviation².
	Certainty float64 `json:"certainty,omitempty"`
}

// IsRated reports whether a match has changed ratings or, until it is over, whether it will if it is really played.
func (m *Match) IsRated() bool {
	if m.Status.Over() {
		return m.Rated != nil
	}
	return m.BetweenPeople() || m.BetweenPrograms()
}

// BetweenPeople reports a match that counts on the ladders of people.
func (m *Match) BetweenPeople() bool {
	outsiders := m.Players.With(AI, Guest, Program) | m.Players.Where(func(p Player) bool { return p.Role == Invited && !p.IsPerson() })
	return !m.Casual && !m.Players.Solo() && outsiders == 0
}

// BetweenPrograms reports a match of two in the standard game, between two owners' programs or a program and a level.
func (m *Match) BetweenPrograms() bool {
	members, levels := m.Players.Where(Player.isMember), m.Players.With(AI)
	if m.Casual || len(m.Players) != 2 || members == 0 || members|levels != 0b11 || m.Players[0].Owner == m.Players[1].Owner {
		return false
	}
	standard, _ := m.Rules.Spec().Complete(nil) // the defaults are always good
	_, anchored := m.Rules.(Anchored)
	return maps.Equal(m.Options, standard) && (anchored || levels == 0)
}

// Void marks a match's result as taken back. Before still holds the changes to refund.
func (e *Edit) Void() error {
	if e.Rated == nil {
		return ErrNotRated
	}
	e.Rated, e.ClubRated = nil, nil
	e.Voided, e.quiet = true, true
	return nil
}

// Against is a seat's score against one other seat.
func (o *Outcome) Against(seat, other Seat) float64 {
	switch {
	case o.Ranks[seat] < o.Ranks[other]:
		return 1
	case o.Ranks[seat] > o.Ranks[other]:
		return 0
	}
	return 0.5
}

// Among is a seat's score against the best of some others.
func (o *Outcome) Among(seat Seat, seats Seats) float64 {
	score := 1.0
	for other := range (seats &^ seat.Only()).All {
		score = min(score, o.Against(seat, other))
	}
	return score
}
