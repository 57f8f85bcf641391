package store

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"kickabout/game"
)

// Tx is a transaction. It has every write. What it reads stays as it is only under the locks that it began with.
type Tx struct {
	Reader
	changes Changes
	erased  bool
	// counted holds the counts of revocations that it has raised, for the journal.
	counted Revocations
}

// Changes is what followers must hear of a transaction.
type Changes struct {
	// Saved holds matches and tournaments, and the registered programs that play in them.
	Saved []game.ID
	// Revoked holds the matches that have lost a pass, and the programs that have lost a token.
	Revoked []game.ID
}

// ErrOutdated says that a row has changed since it was read. Read it again and retry.
var ErrOutdated = errors.New("changed by someone else")

// Unreadable says that a stored match or tournament is damaged.
type Unreadable struct {
	// Remains holds the ID, and whatever else could be read: at best status, visibility, community and players.
	Remains *game.Match
	// Cause is text, so that a refusal from the rules does not pass for the caller's fault.
	Cause string
}

func (u *Unreadable) Error() string {
	return fmt.Sprintf("%s is stored, but cannot be read: %s", u.Remains.ID, u.Cause)
}

// Lock names something that a transaction reads and then changes.
type Lock string

// Everything is the lock that excludes all others.
const Everything Lock = "everything"

// UserLock covers a person's standings, notes and passes, and the count of their matches.
func UserLock(user game.UserID) Lock { return Lock("user " + user) }

// ClubLock covers a community's settings, and the count of its tournaments.
func ClubLock(community game.Community) Lock { return Lock("club " + community) }

// SubjectLock covers a tournament, or a match's seats and boards.
func SubjectLock(id game.ID) Lock { return Lock(id) }

// Update runs change in a transaction that holds the locks, and returns once that is durable. It may run change more than once.
func (s *Store) Update(ctx context.Context, locks []Lock, change func(*Tx) error) (Changes, error) {
	var last *Tx
	err := s.backend.update(ctx, func(tx *Tx) error {
		last = tx
		if err := tx.lock(ctx, locks); err != nil {
			return err
		}
		if err := change(tx); err != nil || !tx.erased {
			return err
		}
		return tx.askForScrub(ctx)
	})
	if err != nil {
		return Changes{}, err
	}
	s.appendToJournal(last.counted)
	return last.changes, nil
}

// lock takes advisory locks, which also cover rows that do not exist yet. It takes them in one order, so that nobody can deadlock.
func (tx *Tx) lock(ctx context.Context, locks []Lock) error {
	const everything = 0x6b69636b
	switch {
	case !tx.postgres || len(locks) == 0: // SQLite has one writer
		return nil
	case slices.Contains(locks, Everything):
		return tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, everything)
	}
	if err := tx.exec(ctx, `SELECT pg_advisory_xact_lock_shared($1)`, everything); err != nil {
		return err
	}
	const each = `SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest($1::text[]) name`
	return tx.exec(ctx, each, slices.Sorted(slices.Values(locks)))
}

func (tx *Tx) noteSaved(ids ...game.ID) { tx.changes.Saved = append(tx.changes.Saved, ids...) }

func (tx *Tx) exec(ctx context.Context, query string, args ...any) error {
	_, err := tx.runner.ExecContext(ctx, query, args...)
	return err
}

// changed runs a statement and reports whether it touched a row.
func (tx *Tx) changed(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := tx.runner.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}
