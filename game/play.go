package game

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// AnyVersion plays on whatever the position is now.
const AnyVersion = -1

// MaxTyped is the longest text that Play reads.
const MaxTyped = 1000

// Attempt is a player's try to move. It is played whole or not at all.
type Attempt struct {
	Actor   Actor
	Version int
	// Key identifies the request. The seat's latest request may be repeated, to no effect.
	Key string
	// Moves works out what to play, once seat, turn and version have been checked.
	Moves func(m *Match, seat Seat) ([]Move, error)
}

// Typed reads an Attempt's moves from text. A player who has a picture types what they see.
func Typed(text string, flipped func(*Match, Seat) bool) func(*Match, Seat) ([]Move, error) {
	return func(m *Match, seat Seat) ([]Move, error) {
		if len(text) > MaxTyped {
			return nil, ErrTooLong.With("Most", strconv.Itoa(MaxTyped))
		}
		return m.State.Parse(seat, strings.Trim(text, " \t\r\n\ufeff"), flipped != nil && flipped(m, seat))
	}
}

// Check returns the actor's seat if they may move on that version now.
func (m *Match) Check(a Actor, version int) (Seat, error) {
	seat := m.SeatOf(a)
	switch {
	case seat == Nobody:
		return seat, ErrNotPlaying
	case m.Status.Over():
		return seat, ErrOver
	case m.Status == Open:
		return seat, ErrNotStarted
	}
	oldest, idle := m.Version, ErrNotYourTurn
	if m.Simultaneous() { // others locking in must not outdate these orders
		oldest, idle = m.TurnVersion, ErrLockedIn
	}
	if version != AnyVersion && (version < oldest || version > m.Version) {
		return seat, ErrStale
	}
	if !m.Waiting().Has(seat) {
		return seat, idle
	}
	return seat, nil
}

// Play makes a player's moves.
func (s *Service) Play(ctx context.Context, id ID, a Attempt) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		for seat := range e.Players.Of(a.Actor).All {
			if a.Key != "" && e.Requests[seat] == a.Key {
				return errUnchanged
			}
		}
		seat, err := e.Check(a.Actor, a.Version)
		if err != nil {
			return err
		}
		moves, err := a.Moves(e.before, seat)
		if err != nil {
			return err
		}
		e.Requests[seat], e.IdleRounds = a.Key, 0
		return e.playAll(seat, moves)
	})
}

func (e *edit) playAll(seat Seat, moves []Move) error {
	if len(moves) == 0 {
		return ErrEmptyMove
	}
	for _, move := range moves {
		if move.shared() || e.Outcome != nil {
			return ErrNotYourTurn
		}
		if err := e.play(seat, move); err != nil {
			return err
		}
	}
	return nil
}

func (e *edit) play(seat Seat, move Move) (err error) {
	entry := Entry{Seat: seat, Move: move, Version: e.Version + 1, At: e.now.Sub(e.Started), Turn: e.State.Turn()}
	if e.Outcome, err = apply(e.State, len(e.Players), seat, move); err != nil {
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

// playRoutine rolls for those who have asked not to be bothered with it.
func (e *edit) playRoutine() {
	automatic, ok := e.State.(Automatic)
	for ok && e.Outcome == nil && e.Status == Running {
		move, due := automatic.Routine()
		seat := e.State.Waiting().First()
		if !due || !e.skipsRoutine(seat) {
			return
		}
		if err := e.play(seat, move); err != nil {
			return
		}
	}
}

func (m *Match) skipsRoutine(seat Seat) bool {
	p := m.Players[seat]
	return p.Taste.AutoRoll || p.Role == AI && m.hurried()
}

// hurried reports that nobody in the match wants to watch the AI take its time.
func (m *Match) hurried() bool {
	return m.Players.Where(func(p Player) bool { return (p.Role == Person || p.Role == Guest) && !p.Taste.FastAI }) == 0
}

// Draft changes a seat's secret orders without locking them in. The board does not change.
func (s *Service) Draft(ctx context.Context, id ID, a Actor, version int, revise func(*Match, Seat) (Move, error)) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		seat, err := e.Check(a, version)
		round, ok := e.State.(Simultaneous)
		if err != nil || !ok {
			return orElse(err, ErrStale)
		}
		if e.Drafts[seat], err = revise(e.before, seat); err != nil {
			return err
		}
		e.quiet, e.IdleRounds = true, 0
		return round.CheckOrders(seat, e.Drafts[seat])
	})
}

func orElse(err, fallback error) error {
	if err != nil {
		return err
	}
	return fallback
}

// Assist marks a match against the AI as assisted, before a hint is given.
func (s *Service) Assist(ctx context.Context, id ID, a Actor, version int) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		switch _, err := e.Check(a, version); {
		case err != nil:
			return err
		case !e.Players.Solo() || e.Players.With(AI) == 0:
			return ErrNoAdvice
		case e.Assisted:
			return errUnchanged
		}
		e.Assisted, e.quiet = true, true
		return nil
	})
}

// Resign gives up a running match, on anyone's turn.
func (s *Service) Resign(ctx context.Context, id ID, a Actor) (*Match, error) {
	return s.ResignAs(ctx, id, a, Nobody)
}

// ResignAs names the seat, which in pass-and-play may not be the one to move any more. Nobody is that one.
func (s *Service) ResignAs(ctx context.Context, id ID, a Actor, named Seat) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		seat := named
		if named == Nobody {
			seat = e.SeatOf(a)
		}
		if !e.Players.Of(a).Has(seat) {
			return ErrNotPlaying
		}
		if err := e.mustBe(Running); err != nil {
			return err
		}
		if slices.ContainsFunc(e.Log, func(entry Entry) bool { return entry.Seat == seat && entry.Move == Resign }) {
			return errUnchanged
		}
		return e.play(seat, Resign)
	})
}

// Cancel calls off one of a community's matches. The caller has checked the right to.
// A damaged match is discarded, and then none is returned.
func (s *Service) Cancel(ctx context.Context, id ID, community Community) (*Match, error) {
	m, err := s.change(ctx, id, func(e *edit) error {
		if e.Community != community {
			return ErrNotFound
		}
		if e.Status.Over() {
			return ErrOver
		}
		e.Outcome = &Outcome{Reason: Cancelled}
		return nil
	})
	if damage, ok := errors.AsType[*Unreadable](err); ok {
		return nil, s.discardFrom(ctx, community, damage)
	}
	return m, err
}
