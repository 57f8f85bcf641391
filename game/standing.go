package game

// Ladder is one ranking. With no Community it is the overall one, which has no seasons.
type Ladder struct {
	Kind      Kind
	Community Community
	Season    int
}

// ProgramLadder returns the ranking of a game's registered programs.
func ProgramLadder(kind Kind) Ladder { return Ladder{Kind: kind, Community: "programs"} }

// Record counts results.
type Record struct{ Wins, Draws, Losses int }

// Games is how many results there are.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// count adds so many results with a score of 1, ½ or 0.
func (r *Record) count(score float64, times int) {
	switch score {
	case 1:
		r.Wins += times
	case 0:
		r.Losses += times
	default:
		r.Draws += times
	}
}

// Standing is a person's place on a ladder. Only rated matches count, but for
// the two fields about the AI, which the overall ladder keeps.
type Standing struct {
	User   UserID
	Name   string
	Rating Rating
	Record
	Streak    int // wins in a row, or losses in a row if negative
	AgainstAI Record
	BestLevel Level // the strongest AI beaten without help
}

// Rival is a person's record against one opponent.
type Rival struct {
	Opponent UserID
	Name     string
	Record
}

// Change is what a match did to a seat's rating. It is zero for a seat that was not rated.
type Change struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Certainty is what the match added to 1/Deviation².
	Certainty float64 `json:"certainty,omitempty"`
}

// against is a seat's score against one other seat.
func (o *Outcome) against(seat, other Seat) float64 {
	switch {
	case o.Ranks[seat] < o.Ranks[other]:
		return 1
	case o.Ranks[seat] > o.Ranks[other]:
		return 0
	}
	return 0.5
}

// among is a seat's score against the best of some others.
func (o *Outcome) among(seat Seat, seats Seats) float64 {
	score := 1.0
	for other := range (seats &^ seat.Only()).All {
		score = min(score, o.against(seat, other))
	}
	return score
}
