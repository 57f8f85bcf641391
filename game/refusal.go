package game

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Refusal is a "no" that is safe to show. Its code is stable: it keys the
// catalog text, and programs see it in the API.
type Refusal struct {
	Code  string
	Class Class
	Args  []string // names and values in turn, for the text
}

// Class groups refusals by what the caller can do about them.
type Class uint8

// The classes of refusal.
const (
	Invalid   Class = iota // change the request
	Conflict               // the match has moved on
	Missing                // no such thing, or not yours to see
	Forbidden              // not yours to do
	Limited                // try again later
)

// Refuse declares a refusal of bad input, such as an illegal move.
func Refuse(code string) *Refusal { return &Refusal{Code: code} }

// The refusals that all games share.
var (
	ErrUnknownOption = Refuse("unknown-option")
	ErrBadChoice     = Refuse("bad-choice")
	ErrTurnTime      = Refuse("turn-time")
	ErrSeats         = Refuse("seats")
	ErrTooLong       = Refuse("too-long")
	ErrEmptyMove     = Refuse("empty-move")
	ErrNoPassAndPlay = Refuse("no-pass-and-play")
	ErrStale         = &Refusal{Code: "stale", Class: Conflict}
	ErrNotYourTurn   = &Refusal{Code: "not-your-turn", Class: Conflict}
	ErrLockedIn      = &Refusal{Code: "locked-in", Class: Conflict}
	ErrOver          = &Refusal{Code: "over", Class: Conflict}
	ErrNotOver       = &Refusal{Code: "not-over", Class: Conflict}
	ErrNotStarted    = &Refusal{Code: "not-started", Class: Conflict}
	ErrStarted       = &Refusal{Code: "started", Class: Conflict}
	ErrSeated        = &Refusal{Code: "seated", Class: Conflict}
	ErrFull          = &Refusal{Code: "full", Class: Conflict}
	ErrTooFew        = &Refusal{Code: "too-few", Class: Conflict}
	ErrNothingToUndo = &Refusal{Code: "nothing-to-undo", Class: Conflict}
	ErrRematched     = &Refusal{Code: "rematched", Class: Conflict}
	ErrNotRated      = &Refusal{Code: "not-rated", Class: Conflict}
	ErrDamaged       = &Refusal{Code: "damaged", Class: Conflict}
	ErrOtherBarred   = &Refusal{Code: "other-barred", Class: Conflict}

	ErrNotFound   = &Refusal{Code: "not-found", Class: Missing}
	ErrNoProgram  = &Refusal{Code: "no-program", Class: Missing}
	ErrBadCode    = &Refusal{Code: "bad-code", Class: Missing}
	ErrNotPlaying = &Refusal{Code: "not-playing", Class: Forbidden}
	ErrNotInvited = &Refusal{Code: "not-invited", Class: Forbidden}
	ErrNotHost    = &Refusal{Code: "not-host", Class: Forbidden}
	ErrBarred     = &Refusal{Code: "barred", Class: Forbidden}
	ErrNoAdvice   = &Refusal{Code: "no-advice", Class: Forbidden}
	ErrTooMany    = &Refusal{Code: "too-many-matches", Class: Limited}
	ErrGuessing   = &Refusal{Code: "too-many-guesses", Class: Limited}
	ErrBusy       = &Refusal{Code: "busy", Class: Limited}
)

func (r *Refusal) Error() string { return strings.Join(append([]string{r.Code}, r.Args...), " ") }

// With returns the refusal with details, given as names and values in turn.
// The one named Text is what somebody typed, so it is cut short and made printable.
func (r *Refusal) With(args ...string) *Refusal {
	args = slices.Concat(r.Args, args)
	for i := 1; i < len(args); i += 2 {
		if args[i-1] == "Text" {
			args[i] = Excerpt(args[i])
		}
	}
	return &Refusal{Code: r.Code, Class: r.Class, Args: args}
}

// Excerpt makes anybody's text safe to echo in a terminal or a log.
func Excerpt(text string) string {
	const longest = 60
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, fmt.Sprintf("%.*s", longest, text))
}

// Is matches refusals by code, whatever their details.
func (r *Refusal) Is(target error) bool {
	other, ok := errors.AsType[*Refusal](target)
	return ok && other.Code == r.Code
}
