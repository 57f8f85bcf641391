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

const guestLead = "guest "

// GuestUser is whom a guest's notes are stored under.
func GuestUser(tokenHash string) game.UserID { return game.UserID(guestLead + tokenHash) }

const guestsSeats = ` WHERE token_hash = $1 AND token_hash <> ''`

// KnowsGuest reports that something is stored under a token's hash.
func (r *Reader) KnowsGuest(ctx context.Context, tokenHash string) (known bool, err error) {
	err = r.row(ctx, `SELECT EXISTS (SELECT 1 FROM seats`+guestsSeats+`) OR EXISTS (SELECT 1 FROM passes WHERE holder = $1)
		OR EXISTS (SELECT 1 FROM notes WHERE user_id = $2)`, tokenHash, GuestUser(tokenHash)).Scan(&known)
	return known, err
}

// UnfinishedOfGuest returns the unfinished matches in which a token holds a seat.
func (r *Reader) UnfinishedOfGuest(ctx context.Context, tokenHash string) ([]game.ID, error) {
	return r.ids(ctx, `SELECT DISTINCT match_id FROM seats`+guestsSeats+` AND ended_at = 0`, tokenHash)
}

// EraseGuest erases the seats, passes and notes of a token's holder.
func (tx *Tx) EraseGuest(ctx context.Context, tokenHash string) error {
	tx.erased = true
	// The new revision drops the old name from every process's cache.
	renamed, err := tx.ids(ctx, `UPDATE matches SET revision = revision + 1
		WHERE id IN (SELECT match_id FROM seats`+guestsSeats+`) RETURNING id`, tokenHash)
	if err != nil {
		return err
	}
	tx.changes.Revoked = append(tx.changes.Revoked, renamed...)
	const blank = `UPDATE seats SET role = 'forgotten', name = '', token_hash = '', taste = '{}'` + guestsSeats
	if err := tx.exec(ctx, blank, tokenHash); err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM notes WHERE user_id = $1`, GuestUser(tokenHash)); err != nil {
		return err
	}
	if err := tx.revoke(ctx, `holder = $1`, tokenHash); err != nil {
		return err
	}
	return tx.countRevocation(ctx, erasureOfGuest(tokenHash))
}
