// Package boards is for keeping the chat's messages up to date. It needs no asker: access was decided when a board was made.
package boards

import (
	"context"
	"errors"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

type (
	// Board is what is stored of a message that shows a match or a tournament in one room.
	Board = store.Board
	// Key names one.
	Key = store.BoardKey
)

// ErrOvertaken says that a board has changed since it was read. Read it again.
var ErrOvertaken = errors.New("the board has changed meanwhile")

// Boards is the use cases.
type Boards struct{ core *core.Core }

// New returns them.
func New(c *core.Core) (Boards, Quota) { return Boards{c}, Quota{c.Store} }

// Subject is what boards show: a match as a bystander sees it, or a tournament.
type Subject struct {
	Match *access.View
	Cup   *tournament.Tournament
	// TurnAge is how long the match's turn had run when it was read.
	TurnAge time.Duration
}

// Subject returns a match or a tournament.
func (t Boards) Subject(ctx context.Context, id game.ID) (Subject, error) {
	if id.IsTournament() {
		cup, err := t.core.Tournament(ctx, id)
		return Subject{Cup: cup}, core.Explain(err)
	}
	return t.subjectOf(t.core.Match(ctx, id))
}

func (t Boards) subjectOf(m *game.Match, err error) (Subject, error) {
	if err != nil {
		return Subject{}, core.Explain(err)
	}
	return Subject{Match: t.core.View(access.Asker{}, m), TurnAge: t.TurnAge(m)}, nil
}

// TurnAge is how long a match's turn has run by now.
func (t Boards) TurnAge(m *game.Match) time.Duration { return m.TurnAge(t.core.Clock.Now().Instant) }

// Outline is what this process remembers of a match.
type Outline struct {
	Revision int
	// Rooms holds those that players are in.
	Rooms   []game.Room
	Watched bool
}

// OutlineOf returns a match's.
func OutlineOf(m *game.Match) Outline {
	o := Outline{Revision: m.Revision, Watched: m.Watchers > 0 || m.Players.With(game.Forgotten) != 0}
	for _, p := range m.Players {
		if p.Place.Room != "" && !slices.Contains(o.Rooms, p.Place.Room) {
			o.Rooms = append(o.Rooms, p.Place.Room)
		}
	}
	return o
}

// Outline does not ask the database. It reports false for a tournament, and for a match that is not at hand.
func (t Boards) Outline(id game.ID) (Outline, bool) {
	if m, known := t.core.Peek(id); known {
		return OutlineOf(m), true
	}
	return Outline{}, game.UserID(id).IsProgram()
}

// SightOf tells from an overdue match's boards whether a room could see its turn. A room without a board could not.
func SightOf(m *game.Match, all []Board) func(game.Room) game.Sight {
	return func(room game.Room) game.Sight {
		switch i := slices.IndexFunc(all, func(b Board) bool { return b.Room == room }); {
		case i < 0 || all[i].Revision < m.Overdue:
			return game.Unchecked
		case all[i].Stranded:
			return game.OutOfReach
		}
		return game.InSight
	}
}

// RestartTurn gives the turn that began at a version its whole time again, because a board shows it only now.
func (t Boards) RestartTurn(ctx context.Context, id game.ID, turnVersion int) (Subject, error) {
	return t.subjectOf(t.core.Change(ctx, id, func(e *core.Edit) error { return e.RestartTurn(turnVersion) }))
}

// Rehouse moves some seats away from a board that cannot be drawn. If they or the board have moved since it was read, they stay.
func (t Boards) Rehouse(ctx context.Context, from Board, seats game.Seats, to game.Place) error {
	_, err := t.core.Change(ctx, from.Subject, func(e *core.Edit) error {
		e.Also = func(tx *core.Tx) error { return unlessOvertaken(tx.LockBoard(ctx, from)) }
		return e.Rehouse(seats, from.Room, to)
	})
	return err
}

// GiveRoom moves a match into its thread.
func (t Boards) GiveRoom(ctx context.Context, from Key, to game.Room) error {
	_, err := t.core.Change(ctx, from.Subject, func(e *core.Edit) error { return e.GiveRoom(from.Room, to) })
	return err
}

// Unwatch ends the watching of a room whose board has gone.
func (t Boards) Unwatch(ctx context.Context, key Key) error {
	_, err := t.core.Change(ctx, key.Subject, func(e *core.Edit) error {
		e.SetWatching(ctx, key.Room, "", false)
		return nil
	})
	return err
}
