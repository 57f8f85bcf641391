package store

import (
	"context"
	"slices"

	"kickabout/game"
)

// Erase is Forget, and leaves its count for the journal.
func (tx *Tx) Erase(ctx context.Context, user game.UserID) (stillNamedIn []game.ID, err error) {
	if stillNamedIn, err = tx.Forget(ctx, user); err != nil {
		return nil, err
	}
	if !user.IsProgram() { // nothing follows a person's ID, and notifications are stored for a while
		tx.changes.Revoked = slices.DeleteFunc(tx.changes.Revoked, func(id game.ID) bool { return id == game.ID(user) })
	}
	var count int64
	err = tx.row(ctx, `SELECT at FROM marks WHERE name = $1`, erasureOf(user)).Scan(&count)
	tx.counted = tx.counted.Merge(Revocations{erasureOf(user): count})
	return stillNamedIn, err
}
