package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// SignIn is a browser that stands for a guest or a user, or the code by which one can come to.
type SignIn struct {
	Hash, Holder string
	// Seen is zero for a code.
	Issued, Seen time.Time
	Details      string
}

const selectSignIns = `SELECT hash, holder, issued_at, seen_at, details FROM sign_ins WHERE `

func scanSignIn(rows *sql.Rows, s *SignIn) error {
	var issued, seen int64
	err := rows.Scan(&s.Hash, &s.Holder, &issued, &seen, &s.Details)
	if s.Issued = time.UnixMilli(issued); seen != 0 {
		s.Seen = time.UnixMilli(seen)
	}
	return err
}

// SignIn returns the one with a hash.
func (r *Reader) SignIn(ctx context.Context, hash string) (SignIn, error) {
	found, err := collect(ctx, r, scanSignIn, selectSignIns+`hash = $1`, hash)
	if err != nil {
		return SignIn{}, err
	} else if len(found) == 0 {
		return SignIn{}, game.ErrNotFound
	}
	return found[0], nil
}

// SignInsOf returns a holder's browsers, the one last seen first.
func (r *Reader) SignInsOf(ctx context.Context, holder string) ([]SignIn, error) {
	return collect(ctx, r, scanSignIn, selectSignIns+`holder = $1 AND seen_at <> 0 ORDER BY seen_at DESC, hash`, holder)
}

// ActivitySignInsOf returns a user's passes to all their matches that were issued after a time, the latest first.
func (r *Reader) ActivitySignInsOf(ctx context.Context, holder string, after time.Time) ([]SignIn, error) {
	return collect(ctx, r, scanSignIn, `SELECT hash, holder, issued_at, issued_at, details FROM passes
		WHERE holder = $1 AND match_id = '' AND issued_at > $2 ORDER BY issued_at DESC`, holder, after.UnixMilli())
}

// IdleSignIns returns some browsers that were last seen before a time.
func (r *Reader) IdleSignIns(ctx context.Context, before time.Time) ([]SignIn, error) {
	return collect(ctx, r, scanSignIn, selectSignIns+`seen_at > 0 AND seen_at < $1 LIMIT $2`, before.UnixMilli(), removalBatch)
}

// AddSignIn stores a browser or a code. A holder has one code, the latest.
func (tx *Tx) AddSignIn(ctx context.Context, s SignIn) error {
	var seen int64
	if !s.Seen.IsZero() {
		seen = s.Seen.UnixMilli()
	} else if err := tx.RemoveCode(ctx, s.Holder); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO sign_ins (hash, holder, issued_at, seen_at, details) VALUES ($1, $2, $3, $4, $5)`,
		s.Hash, s.Holder, s.Issued.UnixMilli(), seen, s.Details)
}

// RemoveCode removes a holder's unused code.
func (tx *Tx) RemoveCode(ctx context.Context, holder string) error {
	return tx.exec(ctx, `DELETE FROM sign_ins WHERE holder = $1 AND seen_at + 0 = 0`, holder)
}

// RemoveCodes removes the unused codes from before a time.
func (s *Store) RemoveCodes(ctx context.Context, before time.Time) error {
	const old = `SELECT hash FROM sign_ins WHERE seen_at = 0 AND issued_at < $1 LIMIT $2`
	return s.untilNoneLeft(ctx, `DELETE FROM sign_ins WHERE hash IN (`+old+`)`, before.UnixMilli(), removalBatch)
}

// NoteSeen notes that a browser is in use, and keeps its guest's notes until a time.
func (tx *Tx) NoteSeen(ctx context.Context, s SignIn, now, until time.Time) error {
	if err := tx.exec(ctx, `UPDATE sign_ins SET seen_at = $2 WHERE hash = $1`, s.Hash, now.UnixMilli()); err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE notes SET expires_at = $2 WHERE user_id = $1 AND expires_at + 0 >= 0`,
		GuestUser(s.Holder), until.UnixMilli())
}

// RemoveSignIn removes a browser that is no longer used.
func (tx *Tx) RemoveSignIn(ctx context.Context, hash string) error {
	return tx.exec(ctx, `DELETE FROM sign_ins WHERE hash = $1`, hash)
}

func endOf(signIn string) string { return "sign-in " + hashed(signIn) }

// EndSignIn ends a browser's or an Activity's sign-in, or a code. The pages of some matches are told to check theirs.
func (tx *Tx) EndSignIn(ctx context.Context, hash string, open []game.ID) error {
	tx.changes.Revoked = append(tx.changes.Revoked, open...)
	if err := tx.RemoveSignIn(ctx, hash); err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM passes WHERE hash = $1`, hash); err != nil {
		return err
	}
	return tx.countRevocation(ctx, endOf(hash))
}

// HasEnded reports that a sign-in was ended. A restore can bring its row back, but carries this count over.
func (r *Reader) HasEnded(ctx context.Context, hash string) (bool, error) {
	name, err := r.optional(ctx, `SELECT name FROM revocations WHERE name = $1`, endOf(hash))
	return name != "", err
}
