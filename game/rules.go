// Package game holds what all games share: matches, seats and clocks. It knows nothing of Discord,
// SQL or pictures. Each folder below it holds one game's rules and AI.
package game

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"time"
)

// Kind names a game, as in "paper-soccer".
type Kind string

// Move is one action in a game's own notation. It holds no white space.
type Move string

// Rules is how a game plugs into the service.
type Rules interface {
	Spec() Spec
	// Start returns the opening position. The setup has been checked against the Spec.
	Start(Setup) State
	// Think returns what the AI plays next for a seat that is waited for.
	Think(s State, seat Seat, level Level, budget Budget) []Move
}

// State is a position. The same setup and moves always give the same state.
// What else it can do it offers through small interfaces, such as Simultaneous.
type State interface {
	Clone() State
	// Waiting returns the seats that may act now.
	Waiting() Seats
	// Turn counts finished turns or rounds. The clock restarts when it changes.
	Turn() int
	// Play makes a move for a waiting seat, or returns a Refusal and changes nothing.
	Play(Seat, Move) error
	// Legal lists a waiting seat's moves, or a fair sample where there are too many.
	Legal(Seat) []Move
	// Parse reads moves as a person types them. Flipped says that their
	// picture is upside down. It returns a Refusal for text that it cannot read.
	Parse(seat Seat, text string, flipped bool) ([]Move, error)
	// Outcome is nil until the rules end the match.
	Outcome() *Outcome
	// Public describes the position to programs, without secrets.
	Public() (json.RawMessage, error)
}

// Spec describes a game to the front ends.
type Spec struct {
	Kind     Kind
	Options  []Option
	Levels   []Level
	Sparring []Level // reference players that only the arena offers
	MaxSeats int
	TurnTime time.Duration
}

// Option is a choice made before a match. Its first value is the default.
type Option struct {
	Name   string
	Values []string
}

// Options holds a value for each Option of a game.
type Options map[string]string

// Level is a strength of the AI.
type Level string

// The levels; a game offers some or all of them.
const (
	VeryEasy Level = "very-easy"
	Easy     Level = "easy"
	Normal   Level = "normal"
	Advanced Level = "advanced"
	Hard     Level = "hard"
)

// Levels lists the levels from weakest to strongest.
var Levels = []Level{VeryEasy, Easy, Normal, Advanced, Hard}

// Beats reports whether l is stronger than other, which may be empty.
func (l Level) Beats(other Level) bool { return slices.Index(Levels, l) > slices.Index(Levels, other) }

// Budget is what one AI decision may use.
type Budget struct {
	Time   time.Duration
	Random *rand.Rand
	// Helpers is how many further cores are idle; Spare says whether they still are.
	Helpers int
	Spare   func() bool
}

// Outcome is how a match ended.
type Outcome struct {
	Reason Reason `json:"reason"`
	// Ranks holds each seat's place, 0 being the best; equal places are a
	// draw. It is empty when the match was called off.
	Ranks []int `json:"ranks,omitempty"`
}

// Reason says why a match ended. Games add their own.
type Reason string

// The reasons that all games share.
const (
	Resigned   Reason = "resignation"
	TimedOut   Reason = "time"
	NoShow     Reason = "no-show"
	Expired    Reason = "expired"
	Declined   Reason = "declined"
	Withdrawn  Reason = "withdrawn"
	Cancelled  Reason = "cancelled"
	Abandoned  Reason = "abandoned"
	Agreed     Reason = "agreement"
	Unfinished Reason = "unfinished" // a record from elsewhere that stops short
	Paired     Reason = "paired"     // a seek that has gone into another
)

// Victory is the outcome of a two-seat match.
func Victory(winner Seat, reason Reason) *Outcome {
	return &Outcome{Reason: reason, Ranks: []int{int(winner), 1 - int(winner)}}
}

// Winner returns the seat that came first alone, or Nobody.
func (o *Outcome) Winner() Seat {
	first := slices.Index(o.Ranks, 0)
	if first < 0 || slices.Contains(o.Ranks[first+1:], 0) {
		return Nobody
	}
	return Seat(first)
}

// Equal reports whether two outcomes, either of which may be nil, agree.
func (o *Outcome) Equal(other *Outcome) bool {
	if o == nil || other == nil {
		return o == other
	}
	return o.Reason == other.Reason && slices.Equal(o.Ranks, other.Ranks)
}
