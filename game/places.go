package game

import (
	"context"
	"errors"
	"slices"
	"strconv"
)

// MaxWatchers is how many rooms may follow one match.
const MaxWatchers = 50

// Refusals about watching.
var (
	ErrCrowded   = &Refusal{Code: "crowded", Class: Limited}
	ErrShownHere = &Refusal{Code: "shown-here", Class: Conflict}
)

// Relocate moves an actor's board to another place.
func (s *Service) Relocate(ctx context.Context, id ID, a Actor, to Place) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		seats := e.Players.Of(a)
		if seats == 0 {
			return ErrNotPlaying
		}
		if seats&^e.Players.In(to.Room) == 0 {
			return errUnchanged
		}
		for seat := range seats.All {
			e.Players[seat].Place = to
		}
		e.quiet = true
		return nil
	})
}

// GiveRoom moves everyone in one room to the match's own, once. If no room
// could be had, pass the same one twice.
func (s *Service) GiveRoom(ctx context.Context, id ID, from, to Room) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		if !e.OwnRoom {
			return errUnchanged
		}
		for seat := range e.Players.In(from).All {
			e.Players[seat].Place.Room = to
		}
		e.OwnRoom, e.quiet = false, true
		return nil
	})
}

// Watch lets a room follow a match that the user may see.
func (s *Service) Watch(ctx context.Context, id ID, user UserID, from Place, language string) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		switch {
		case e.Visibility == Private || !e.VisibleTo(user, from.Community):
			return ErrNotFound
		case e.Players.In(from.Room) != 0:
			return ErrShownHere
		case e.Watchers >= MaxWatchers:
			return ErrCrowded.With("Most", strconv.Itoa(MaxWatchers))
		}
		e.setWatching(ctx, from.Room, language, true)
		return e.mustBe(Running)
	})
}

// Unwatch ends a room's watching.
func (s *Service) Unwatch(ctx context.Context, id ID, room Room) (*Match, error) {
	return s.change(ctx, id, func(e *edit) error {
		e.setWatching(ctx, room, "", false)
		return nil
	})
}

func (e *edit) setWatching(ctx context.Context, room Room, language string, watching bool) {
	e.quiet = true
	e.also = func(tx Tx) (err error) {
		e.Watchers, err = tx.SetWatching(ctx, e.ID, room, language, watching)
		return err
	}
}

// recountWatchers keeps the count right when a player comes to a room that was watching.
func (e *edit) recountWatchers(ctx context.Context, tx Tx) error {
	if e.Watchers == 0 || slices.Equal(e.Players, e.before.Players) {
		return nil
	}
	rooms, err := extrasOf(tx).Spectators(ctx, e.ID)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	e.Watchers = len(slices.DeleteFunc(rooms, func(room Room) bool { return e.Players.In(room) != 0 }))
	return err
}
