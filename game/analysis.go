package game

// Analyst is Rules whose engine can judge positions, alike each time.
type Analyst interface {
	// NewJudge returns a judge for the positions of one match. It may remember what it has seen.
	NewJudge() Judge
	// Criticise says what is wrong with a turn that the judge has found to be a mistake.
	Criticise(Slip) Fault
}

// Judge returns some turns of a running position, at least one and the best first.
// A unit of effort is a fixed amount of search, which takes about a millisecond.
type Judge func(s State, effort float64) []Advice

// Advice is a turn, and its mover's chance with it.
type Advice struct {
	Moves  []Move
	Chance float64
	// Forced is 0 unless the end is proven. The mover wins within so many turns or, if it is negative, the opponent does.
	Forced int
}

// ForcedBy turns the length of a proof, in turns of both sides and negative for a loss, into Advice.Forced.
// A side that can only put the ball into its own goal loses to the turn that would have followed.
func ForcedBy(plies int) int {
	if plies > 0 {
		return plies/2 + 1
	}
	return (plies - 1) / 2
}

// Line is turns that follow each other.
type Line [][]Move

// Provable is an Analyst that also has an exact search. Any other begins each turn with a roll.
type Provable interface {
	Analyst
	NewProver() Prover
	// Jitter is how far a hasty judge's chances move from turn to turn where nothing has happened.
	Jitter() float64
}

// Prover searches running positions exactly. Its turns are those of the side that is to win.
// In a match of several goals it looks no further than the next.
type Prover interface {
	// Allow forgets what was found, and gives the searches that follow so much effort in all.
	Allow(effort float64)
	// Exact reports that nothing has been left out since. A win that was found is true even if not.
	Exact() bool
	// Win returns a turn by which the mover wins within so many turns, or nil.
	Win(s State, turns int) []Move
	// Loses reports that the opponent wins within so many turns, whatever the mover does.
	Loses(s State, turns int) bool
	// Hold returns a turn after which the opponent does not win within so many, or nil.
	Hold(s State, turns int) []Move
	// Turns lists all of the mover's, shortest first. It is nil if there are too many.
	Turns(s State) [][]Move
}

// Slip is all that is known of a mistake.
type Slip struct {
	// Before is the position in which the mover chose.
	Before         State
	Played, Better []Move
	// Replies is the best play after the played turn. It is empty if that was the end.
	Replies Line
	// Missed is the fewest turns in which the mover could have forced a win, or 0.
	// Allowed is the fewest in which the opponent now can, or 0. Then Replies is that win.
	Missed, Allowed int
}

// Fault says what is wrong with a turn. The tags are a storage format.
type Fault struct {
	Kind FaultKind `json:"kind"`
	// Count and Versus are the figures of its sentence, and Move is the one that it names.
	Count  int  `json:"count,omitempty"`
	Versus int  `json:"versus,omitempty"`
	Move   Move `json:"move,omitempty"`
	// Post is where a goal goes in, as seat 0 sees it: -1 by the left post, 1 by the right one, and 0 between them.
	Post int `json:"post,omitempty"`
	// Replies is set if the sentence is about other replies than the slip's.
	Replies Line `json:"-"`
}

// FaultKind keys a sentence of the catalog. Games add their own.
type FaultKind string

// The kinds that games share.
const (
	MissedWin  FaultKind = "missed-win"
	AllowedWin FaultKind = "allowed-win"
	// Positional is for a mistake that only the engine's estimate shows.
	Positional FaultKind = "positional"
)

// Transposing is a State that turns in different orders can lead to.
type Transposing interface {
	// Hash is equal for those.
	Hash() uint64
}

// Supposing is a State with a die, in which a line can be played without rolling it.
type Supposing interface {
	// Suppose gives the mover a roll that allows a move.
	Suppose(Move)
}
