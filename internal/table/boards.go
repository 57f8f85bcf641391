package table

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/store"
)

// Board is a message that shows a match or a tournament in one room.
type Board = store.Board

// Records is what a chat front end stores of its own: its boards, and what the chat service holds against it.
// The store's methods of these names have the contracts.
type Records interface {
	Boards(ctx context.Context, subject game.ID) ([]Board, error)
	SetMessage(ctx context.Context, b Board) error
	OfferMessage(ctx context.Context, b Board, newer func(message, than string) bool) (found string, err error)
	SetNotice(ctx context.Context, b Board) error
	MarkShown(ctx context.Context, boards []Board) error
	HoldBoard(ctx context.Context, b Board, until time.Time) (bool, error)
	RetireBoard(ctx context.Context, b Board, until time.Time) error
	DropBoard(ctx context.Context, b Board) error
	Lagging(ctx context.Context, now, changedBefore time.Time, limit int) ([]game.ID, error)

	Tally(ctx context.Context, name string, more int, now time.Time, window time.Duration) (int, error)
	Postpone(ctx context.Context, waits map[string]time.Time, now time.Time) error
	Waits(ctx context.Context, now time.Time) (map[string]time.Time, error)
	ClaimWait(ctx context.Context, name string, now time.Time, length time.Duration) (time.Duration, error)
}

// Boards is for keeping boards up to date, when nobody is asking. Access was decided when the board was made.
type Boards struct {
	*core
	Records Records
}

// Match returns a match as a bystander at its board sees it.
func (t Boards) Match(ctx context.Context, id game.ID) (*View, error) {
	return t.again(&View{})(t.service.Match(ctx, id))
}

// Boardless reports that a change is known to concern nothing that is played or watched in the chat.
func (t Boards) Boardless(id game.ID) bool {
	m, known := t.service.Peek(id)
	return game.UserID(id).IsProgram() || known && m.Watchers == 0 && m.Players.With(game.Person, game.Invited, game.Forgotten) == 0
}

// Cup returns a tournament.
func (t Boards) Cup(ctx context.Context, id game.ID) (*game.Tournament, error) {
	return unlessDamaged(t.service.Tournament(ctx, id))
}

// again returns a newer view for the same viewer.
func (t Boards) again(v *View) func(*game.Match, error) (*View, error) {
	return func(m *game.Match, err error) (*View, error) {
		if m, err = unlessDamaged(m, err); err != nil {
			return nil, err
		}
		return t.view(v.viewer, m), nil
	}
}

// PauseUnless stops the clocks whenever players cannot reach the front end.
func (t Boards) PauseUnless(reachable func() bool) { t.service.PauseUnless(reachable) }

// Sight is what a check of a turn's boards has found.
type Sight uint8

// The sights.
const (
	InSight Sight = iota
	OutOfReach
)

// CheckBeforeTimeUp sets what looks at the boards before a turn is lost. While one is out of reach, the turn is held.
func (t Boards) CheckBeforeTimeUp(look func(context.Context, *View) (Sight, error)) {
	t.service.BeforeTimeUp(func(ctx context.Context, m *game.Match) error {
		sight, err := look(ctx, t.view(Asker{}, m))
		if err == nil && sight == OutOfReach {
			_, err = t.service.HoldTurn(ctx, m)
		}
		return err
	})
}

// OnTheClock returns the people in a room whose time is running.
func (v *View) OnTheClock(room game.Room) game.Seats {
	if !v.Timed() {
		return 0
	}
	return v.Waiting() & v.Players.In(room) & v.Players.With(game.Person)
}

// CreditUnseen restarts the clock if a room, which has seen a match up to a version, is shown its turn more than grace late.
func (t Boards) CreditUnseen(ctx context.Context, v *View, room game.Room, seen int, grace time.Duration) (*View, error) {
	if seen >= v.TurnVersion || v.OnTheClock(room) == 0 {
		return v, nil
	}
	if t.service.TurnAge(v.whole).Abs() <= grace { // a held turn's age is off either way
		return v, nil
	}
	return t.again(v)(t.service.RestartTurn(ctx, v.whole))
}

// Rehouse moves some seats to another place. Whoever is to move there gets the turn's whole time.
func (t Boards) Rehouse(ctx context.Context, v *View, seats game.Seats, to game.Place) (_ *View, err error) {
	for seat := range seats.All {
		if v, err = t.again(v)(t.service.Relocate(ctx, v.ID, v.Players[seat].Actor(), to)); err != nil {
			return nil, err
		}
	}
	return t.CreditUnseen(ctx, v, to.Room, 0, 0)
}

// GiveRoom moves a match into its thread; see game.Service.GiveRoom.
func (t Boards) GiveRoom(ctx context.Context, id game.ID, from, to game.Room) error {
	_, err := t.service.GiveRoom(ctx, id, from, to)
	return err
}

// Unwatch ends the watching of a room whose board has gone.
func (t Boards) Unwatch(ctx context.Context, id game.ID, room game.Room) error {
	_, err := t.service.Unwatch(ctx, id, room)
	return err
}
