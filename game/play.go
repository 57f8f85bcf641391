package game

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// AnyVersion plays on whatever the position is now.
const AnyVersion = -1

// MaxTyped is the longest text that Play reads.
const MaxTyped = 1000

// Attempt is a move as text. It is played whole or not at all.
type Attempt struct {
	Text    string
	Version int
	// Key identifies the request. The seat's latest request may be repeated, to no effect.
	Key string
	// Flipped says that the player's picture is upside down. They type what they see.
	Flipped bool
}

// ParseMoves reads what a seat has typed.
func (m *Match) ParseMoves(seat Seat, text string, flipped bool) ([]Move, error) {
	if len(text) > MaxTyped {
		return nil, ErrTooLong.With("Most", strconv.Itoa(MaxTyped))
	}
	return m.State.Parse(seat, strings.TrimSpace(text), flipped)
}

// Check returns why a seat cannot move on a version now, or nil.
func (m *Match) Check(seat Seat, version int) error {
	if seat == Nobody {
		return ErrNotPlaying
	}
	if err := m.MustBe(Running); err != nil {
		return err
	}
	oldest, idle := m.Version, ErrNotYourTurn
	if m.Simultaneous() { // others locking in must not outdate these orders
		oldest, idle = m.TurnVersion, ErrLockedIn
	}
	if version != AnyVersion && (version < oldest || version > m.Version) {
		return ErrStale
	}
	if !m.Waiting().Has(seat) {
		return idle
	}
	return nil
}

// Play makes a typed move.
func (e *Edit) Play(a Actor, move Attempt) error {
	for seat := range e.Players.Of(a).All {
		if move.Key != "" && e.Requests[seat] == move.Key {
			return ErrUnchanged
		}
	}
	seat := e.SeatOf(a)
	if err := e.Check(seat, move.Version); err != nil {
		return err
	}
	moves, err := e.ParseMoves(seat, move.Text, move.Flipped)
	if err != nil {
		return err
	}
	e.Requests[seat], e.IdleRounds = move.Key, 0
	return e.playAll(seat, moves)
}

// Aim replaces the actor's secret orders with typed ones, without locking them in.
func (e *Edit) Aim(a Actor, version int, orders string) error {
	seat := e.SeatOf(a)
	if err := e.Check(seat, version); err != nil {
		return err
	}
	moves, err := e.ParseMoves(seat, orders, false)
	if err != nil || len(moves) != 1 {
		return cmp.Or[error](err, ErrEmptyMove)
	}
	return e.draft(seat, moves[0])
}

// Apply does what a press of a seat's control has come to. One that only moves the cursor changes nothing.
func (e *Edit) Apply(seat Seat, effect Effect) error {
	switch {
	case effect.Move != "":
		e.Requests[seat], e.IdleRounds = "", 0
		return e.playAll(seat, []Move{effect.Move})
	case effect.Draft != "":
		return e.draft(seat, effect.Draft)
	}
	return ErrUnchanged
}

func (e *Edit) draft(seat Seat, orders Move) error {
	round, ok := e.State.(Simultaneous)
	if !ok {
		return ErrStale
	}
	e.Drafts[seat], e.IdleRounds = orders, 0
	e.quiet = true
	return round.CheckOrders(seat, orders)
}

// PlayAI makes the moves that the AI has chosen for a seat in an earlier snapshot, unless the position has changed since.
func (e *Edit) PlayAI(seen *Match, seat Seat, moves []Move) error {
	moved := e.TurnVersion != seen.TurnVersion || !e.Simultaneous() && e.Version != seen.Version
	if moved || !e.Waiting().Has(seat) {
		return ErrUnchanged
	}
	return e.playAll(seat, moves)
}

func (e *Edit) playAll(seat Seat, moves []Move) error {
	if len(moves) == 0 {
		return ErrEmptyMove
	}
	for _, move := range moves {
		if move.Shared() || e.Outcome != nil {
			return ErrNotYourTurn
		}
		if err := e.play(seat, move); err != nil {
			return err
		}
	}
	return nil
}

func (e *Edit) play(seat Seat, move Move) (err error) {
	entry := Entry{Seat: seat, Move: move, Version: e.Version + 1, At: e.now.Sub(e.Started), Turn: e.State.Turn()}
	if e.Outcome, err = Apply(e.State, len(e.Players), seat, move); err != nil {
		return err
	}
	e.Log = append(e.Log, entry)
	if seat != Nobody {
		e.Drafts[seat] = ""
		e.Call.Seats &^= seat.Only()
	}
	if seat != Nobody && !e.DrawOffers.Has(seat) { // playing on declines
		e.DrawOffers = 0
	}
	return nil
}

// Assist marks a match against the AI as assisted, before a hint is given.
func (e *Edit) Assist(a Actor, version int) error {
	switch err := e.Check(e.SeatOf(a), version); {
	case err != nil:
		return err
	case !e.Coached():
		return ErrNoAdvice
	case e.MustRoll():
		return ErrRollFirst
	case e.Assisted:
		return ErrUnchanged
	}
	e.Assisted, e.quiet = true, true
	return nil
}

// Resign gives up one of the actor's seats, on anyone's turn. Nobody stands for the one that they would act for now.
func (e *Edit) Resign(a Actor, seat Seat) error {
	if seat == Nobody {
		seat = e.SeatOf(a)
	}
	if !e.Players.Of(a).Has(seat) {
		return ErrNotPlaying
	}
	if err := e.MustBe(Running); err != nil {
		return err
	}
	if slices.ContainsFunc(e.Log, func(entry Entry) bool { return entry.Seat == seat && entry.Move == Resign }) {
		return ErrUnchanged
	}
	return e.play(seat, Resign)
}

// Cancel calls the match off, without a result.
func (e *Edit) Cancel() error {
	if e.Status.Over() {
		return ErrOver
	}
	e.Outcome = &Outcome{Reason: Cancelled}
	return nil
}
