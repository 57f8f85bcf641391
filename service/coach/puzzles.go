package coach

import (
	"cmp"
	"context"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Puzzles keeps each person's practice in each game that has a book.
type Puzzles struct{ core *core.Core }

// everyone holds the notes that all share.
const everyone game.UserID = "everyone"

// RemoveIdle removes the practice of guests who have not been back.
func (t Puzzles) RemoveIdle(ctx context.Context) error {
	return t.core.Store.RemoveExpiredNotes(ctx, t.core.Now(), core.GuestsKept)
}

// Kinds lists the games that have puzzles.
func (t Puzzles) Kinds() (kinds []game.Kind) {
	for _, rules := range t.core.Library {
		if kind := rules.Spec().Kind; t.core.Books[kind] != nil {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// Do applies an action to the asker's puzzle; see tutor.Book.Puzzle. Without a kind it is the first game's.
func (t Puzzles) Do(ctx context.Context, who access.Asker, kind game.Kind, action string) (puzzle tutor.Puzzle, err error) {
	kind = cmp.Or(kind, cmp.Or(t.Kinds()...))
	book, topic := t.core.Books[kind], "puzzle "+string(kind)
	if book == nil {
		return puzzle, game.ErrNotFound
	}
	user, err := pupil(who)
	if err != nil {
		return puzzle, err
	}
	solver, err := t.core.Player(ctx, who)
	own, ownErr := t.core.Store.Note(ctx, user, topic)
	shared, sharedErr := t.core.Store.Note(ctx, everyone, topic)
	today, club, dayErr := t.core.PuzzleDay(ctx, who.Place.Community)
	if err := cmp.Or(err, ownErr, sharedErr, dayErr); err != nil {
		return puzzle, err
	}
	before := tutor.Notes{Own: own, Shared: shared}
	puzzle, after, err := book.Puzzle(before, action, today.Time())
	if err != nil {
		return puzzle, err
	}
	if puzzle.Match.Players[puzzle.Solver] = solver; who.Guest { // anyone can be any number of guests
		after.Shared = shared
	}
	if err := t.swapNotes(ctx, user, who.Guest, topic, before, after); err != nil {
		return puzzle, err
	}
	return puzzle, t.listSolver(ctx, who, puzzle, today, club)
}

// swapNotes lets one of two quick steps through, without a transaction being open while a step is judged.
// Of two people who end a puzzle at once, only the first moves the shared ratings.
func (t Puzzles) swapNotes(ctx context.Context, user game.UserID, guest bool, topic string, before, after tutor.Notes) error {
	locks := []store.Lock{store.UserLock(user)}
	if before == after {
		return nil
	} else if before.Shared != after.Shared {
		locks = append(locks, store.UserLock(everyone))
	}
	_, err := t.core.Store.Update(ctx, locks, func(tx *store.Tx) error {
		if own, err := tx.Note(ctx, user, topic); err != nil || own != before.Own {
			return cmp.Or[error](err, game.ErrStale)
		}
		if err := tx.SaveNote(ctx, user, topic, after.Own); err != nil {
			return err
		}
		if guest {
			return tx.ExpireNote(ctx, user, topic, t.core.Now().Add(core.GuestsKept))
		}
		if before.Shared == after.Shared {
			return nil
		}
		if shared, err := tx.Note(ctx, everyone, topic); err != nil || shared != before.Shared {
			return err
		}
		return tx.SaveNote(ctx, everyone, topic, after.Shared)
	})
	return err
}
