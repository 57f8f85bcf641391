package game

import (
	"reflect"
	"time"
)

// Simultaneous is a State whose seats give secret orders for the same round.
type Simultaneous interface {
	// TimeUp plays the round with the orders that are in.
	TimeUp()
	// Withdraw takes a seat out while the others play on.
	Withdraw(Seat)
	// CheckOrders returns a Refusal if the seat could not play the move.
	CheckOrders(Seat, Move) error
}

// Drawable is a State that can end in a draw, and so also by agreement.
type Drawable interface {
	// StillIn returns the seats that must agree.
	StillIn() Seats
	// AgreeDraw ends the match, with those seats sharing first place.
	AgreeDraw()
}

// Anchored is Rules whose levels have fixed ratings, for the ladder of programs.
type Anchored interface{ Anchor(Level) float64 }

// Trained is Rules whose engine needs a file from package weights.
type Trained interface {
	// Weights names the one for some options, or for the usual ones if they are nil.
	Weights(Options) string
}

// WeightsOf names the file that a game's engine needs with some options, or is "".
func WeightsOf(rules Rules, options Options) string {
	if trained, ok := rules.(Trained); ok {
		return trained.Weights(options)
	}
	return ""
}

// Transcribed is a State of two seats whose turns other programs write as one word each.
type Transcribed interface {
	// ReadTurn reads the mover's word. Downward says that the record has the first player attack downward.
	ReadTurn(word string, downward bool) ([]Move, error)
}

// Hosted is Rules that know how some sites write their records.
type Hosted interface{ Sites() []Site }

// Site is a place where a game is played. In its records the first player attacks upward.
type Site struct {
	// Name is in the Site tag, in lower case.
	Name string
	// Sides holds the two players' tags, in the order in which its tags and results name them.
	Sides [2]string
	// Starter is the side that moves first.
	Starter string
}

// TypedPositions is Rules that can say which Go type State.Public encodes.
type TypedPositions interface{ PositionType() reflect.Type }

// Automatic is a State with moves that need no decision, such as a roll.
type Automatic interface {
	// Routine returns that move, and whether it is due now.
	Routine() (Move, bool)
}

// Paced is a State that people want to look at before the AI goes on.
type Paced interface{ Pause() time.Duration }

// Scoring is a State in which play goes on after a goal.
type Scoring interface {
	// JustScored reports that the last move has scored.
	JustScored() bool
	// Scorer is the seat that it has scored for.
	Scorer() Seat
}

// Aliased is a State with a second notation, which Parse reads too.
type Aliased interface{ Alias(Move) string }

// Reversible is a State whose moves reveal nothing, and so may be taken back.
type Reversible interface{ Reversible() bool }

// Seeded is a State whose course the seed decides, so that players get to check it.
type Seeded interface {
	// Commitment returns the seed's hash.
	Commitment() string
	// DrawsSoFar gives away nothing. Put after any other seed, it leads to this position by the same moves.
	DrawsSoFar() Seed
}

// Secretive is a State that holds a secret while its match runs, such as the seed or orders not yet launched.
type Secretive interface {
	// Concealed returns a cheap copy that holds no secret at any depth. Everything that reads the copy
	// gets the same answer as from the original, but moves played on it do not lead to the real position.
	Concealed() State
}

// Rolled is a State with a die.
type Rolled interface {
	// DieOf returns what a move of its log showed, or 0 if that was no roll.
	DieOf(Entry) int
}

// Personal is Rules with options that follow a person's settings.
type Personal interface{ Defaults(Profile) Options }

// Offers reports whether a game's State has an ability, such as Simultaneous.
func Offers[Ability any](rules Rules) bool {
	options, _ := rules.Spec().Complete(nil) // the defaults are always good
	_, able := rules.Start(Setup{Options: options, Seats: 2}).(Ability)
	return able
}

// DefaultsFor returns the options that a person's settings choose in a game.
func DefaultsFor(rules Rules, p Profile) Options {
	if personal, ok := rules.(Personal); ok {
		return personal.Defaults(p)
	}
	return Options{}
}

// Simultaneous reports that the seats give secret orders for the same round.
func (m *Match) Simultaneous() bool {
	_, ok := m.State.(Simultaneous)
	return ok
}

// Reversible reports that moves may be taken back.
func (m *Match) Reversible() bool {
	state, ok := m.State.(Reversible)
	return ok && state.Reversible()
}

// Commitment returns the hash of the seed if that decides the match's course, or else "".
func (m *Match) Commitment() string {
	if state, ok := m.State.(Seeded); ok {
		return state.Commitment()
	}
	return ""
}
