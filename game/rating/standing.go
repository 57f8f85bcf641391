package rating

import "kickabout/game"

// Ladder is one ranking. With no Community it is the overall one, which has no seasons.
type Ladder struct {
	Kind      game.Kind
	Community game.Community
	Season    int
}

// ProgramLadder returns the ranking of a game's registered programs.
func ProgramLadder(kind game.Kind) Ladder { return Ladder{Kind: kind, Community: "programs"} }

// Record counts results.
type Record struct{ Wins, Draws, Losses int }

// Games is how many results there are.
func (r Record) Games() int { return r.Wins + r.Draws + r.Losses }

// Count adds so many results with a score of 1, ½ or 0.
func (r *Record) Count(score float64, times int) {
	switch score {
	case 1:
		r.Wins += times
	case 0:
		r.Losses += times
	default:
		r.Draws += times
	}
}

// OpponentsToEstablish is how many different opponents a rating needs, so that a second account cannot put someone on top.
const OpponentsToEstablish = 3

// Form is the part of a standing that depends on the order of results. The tags are a storage format.
type Form struct {
	Rating Rating `json:"rating"`
	Streak int    `json:"streak"` // wins in a row, or losses in a row if negative
	// OpponentsNeeded is how many more different opponents it takes to be established.
	OpponentsNeeded int `json:"opponents_needed"`
}

// Provisional reports that a rating is too uncertain to rank by, or was earned against too few people.
func (f Form) Provisional() bool { return f.Rating.Provisional() || f.OpponentsNeeded > 0 }

// Standing is a person's place on a ladder. Only rated matches count, but for
// the two fields about the AI, which the overall ladder keeps.
type Standing struct {
	User game.UserID
	Name string
	Form
	Record
	AgainstAI Record
	BestLevel game.Level // the strongest AI beaten without help
}

// Rival is a person's record against one opponent.
type Rival struct {
	Opponent game.UserID
	Name     string
	Record
}
