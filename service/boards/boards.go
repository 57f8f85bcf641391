// Package boards is for keeping the chat's messages up to date, when nobody is asking.
package boards

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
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
}

// Boards needs no asker: access was decided when the board was made.
type Boards struct {
	core    *core.Core
	Records Records
}

// New returns the use cases.
func New(c *core.Core) (Boards, Quota) { return Boards{c, c.Store}, Quota{c.Store} }

// Match returns a match as a bystander at its board sees it.
func (t Boards) Match(ctx context.Context, id game.ID) (*access.View, error) {
	m, err := t.core.Match(ctx, id)
	return t.core.View(access.Asker{}, m), core.Explain(err)
}

// Boardless reports that a change is known to concern nothing that is played or watched in the chat.
func (t Boards) Boardless(id game.ID) bool {
	m, known := t.core.Peek(id)
	return game.UserID(id).IsProgram() || known && m.Watchers == 0 && m.Players.With(game.Person, game.Invited, game.Forgotten) == 0
}

// Cup returns a tournament.
func (t Boards) Cup(ctx context.Context, id game.ID) (*tournament.Tournament, error) {
	cup, err := t.core.Tournament(ctx, id)
	return cup, core.Explain(err)
}

func (t Boards) change(ctx context.Context, id game.ID, decide func(*core.Edit) error) (*access.View, error) {
	m, err := t.core.Change(ctx, id, decide)
	return t.core.View(access.Asker{}, m), core.Explain(err)
}

// CreditUnseen restarts the clock if a room, which has seen a match up to a version, is shown its turn more than grace late.
func (t Boards) CreditUnseen(ctx context.Context, v *access.View, room game.Room, seen int, grace time.Duration) (*access.View, error) {
	age := v.TurnAge(t.core.Clock.Now().Instant).Abs() // a held turn's age is off either way
	if seen >= v.TurnVersion || v.OnTheClock(room) == 0 || age <= grace {
		return v, nil
	}
	return t.change(ctx, v.ID, func(e *core.Edit) error { return e.RestartTurn(v.TurnVersion) })
}

// Rehouse moves some seats to another place. Whoever is to move there gets the turn's whole time.
func (t Boards) Rehouse(ctx context.Context, v *access.View, seats game.Seats, to game.Place) (*access.View, error) {
	v, err := t.change(ctx, v.ID, func(e *core.Edit) error { return e.Relocate(e.Players.Of(e.Players[seats.First()].Actor())|seats, to) })
	if err != nil {
		return nil, err
	}
	return t.CreditUnseen(ctx, v, to.Room, 0, 0)
}

// GiveRoom moves a match into its thread.
func (t Boards) GiveRoom(ctx context.Context, id game.ID, from, to game.Room) error {
	_, err := t.change(ctx, id, func(e *core.Edit) error { return e.GiveRoom(from, to) })
	return err
}

// Unwatch ends the watching of a room whose board has gone.
func (t Boards) Unwatch(ctx context.Context, id game.ID, room game.Room) error {
	_, err := t.change(ctx, id, func(e *core.Edit) error {
		e.SetWatching(ctx, room, "", false)
		return nil
	})
	return err
}
