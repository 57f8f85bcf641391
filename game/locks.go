package game

import (
	"context"
	"slices"
)

// Lock names something that a transaction reads and then changes.
type Lock string

// Lock covers a person's standings, settings and notes, and the count of their matches.
func (u UserID) Lock() Lock { return Lock("user " + u) }

// Lock covers a community's settings, and the count of its tournaments.
func (c Community) Lock() Lock { return Lock("club " + c) }

// Lock covers a tournament, or a match's seats and boards.
func (id ID) Lock() Lock { return Lock(id) }

// LockingStore is a Store that runs transactions side by side if their locks differ.
type LockingStore interface {
	// UpdateLocking is Update, but excludes only those who hold one of the locks. It takes
	// them all before change runs, and in one order, so that nobody can deadlock.
	UpdateLocking(ctx context.Context, locks []Lock, change func(Tx) error) error
}

// UpdateLocking runs change in a transaction that holds at least those locks.
func UpdateLocking(ctx context.Context, store Store, locks []Lock, change func(Tx) error) error {
	if locking, ok := store.(LockingStore); ok {
		return locking.UpdateLocking(ctx, locks, change)
	}
	return store.Update(ctx, change)
}

// locks returns what an edit needs. A plain move needs none, because its revision guards it.
func (e *edit) locks() (locks []Lock) {
	if e.before != nil && e.also == nil && e.Status == e.before.Status && slices.Equal(e.Players, e.before.Players) {
		return nil
	}
	for _, p := range e.Players {
		if p.User != "" {
			locks = append(locks, p.User.Lock())
		}
	}
	if e.Tournament != "" {
		locks = append(locks, e.Tournament.Lock())
	}
	return append(locks, e.ID.Lock())
}
