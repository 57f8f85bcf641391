package store

import (
	"context"
	"time"

	"kickabout/game"
)

// Pass lets a page in.
type Pass struct {
	Hash, Holder string
	Match        game.ID
	// From is the match whose link led to this one, if any, and Parent the hash of that link's pass.
	From    game.ID
	Parent  string
	Issued  time.Time
	Details string
}

// IssuePass stores a pass. Of its holder's for that match it keeps so many, the latest.
func (tx *Tx) IssuePass(ctx context.Context, p Pass, keep int) error {
	const own = ` FROM passes WHERE holder = $1 AND match_id = $2`
	const oldest = `DELETE` + own + ` AND hash NOT IN (SELECT hash` + own + ` ORDER BY issued_at DESC LIMIT $3)`
	if err := tx.exec(ctx, oldest, p.Holder, p.Match, keep-1); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO passes (hash, holder, match_id, from_match, parent, issued_at, details)
		VALUES ($1, $2, $3, $4, $5, $6, $7)`, p.Hash, p.Holder, p.Match, p.From, p.Parent, p.Issued.UnixMilli(), p.Details)
}

// RevokePasses deletes a holder's passes for a match, and all that came from them, however indirectly. No restore brings them back.
func (tx *Tx) RevokePasses(ctx context.Context, holder string, match game.ID) error {
	if err := tx.countRevocation(ctx, linksOf(holder, match)); err != nil {
		return err
	}
	return tx.revokeChain(ctx, holder, match)
}

func (tx *Tx) revokeChain(ctx context.Context, holder string, match game.ID) error {
	const reached = `WITH RECURSIVE reached (id) AS (SELECT CAST($2 AS TEXT)
		UNION SELECT match_id FROM passes JOIN reached ON from_match = reached.id WHERE holder = $1) SELECT id FROM reached`
	return tx.revoke(ctx, `holder = $1 AND (match_id = $2 OR from_match IN (`+reached+`))`, holder, match)
}

func (tx *Tx) revoke(ctx context.Context, condition string, args ...any) error {
	matches, err := tx.ids(ctx, `DELETE FROM passes WHERE `+condition+` RETURNING match_id`, args...)
	tx.changes.Revoked = append(tx.changes.Revoked, matches...)
	return err
}

// Pass returns the pass with a hash.
func (r *Reader) Pass(ctx context.Context, hash string) (p Pass, err error) {
	var issued int64
	err = r.row(ctx, `SELECT holder, match_id, from_match, issued_at, details FROM passes WHERE hash = $1`, hash).
		Scan(&p.Holder, &p.Match, &p.From, &issued, &p.Details)
	p.Hash, p.Issued = hash, time.UnixMilli(issued)
	return p, err
}

// LedTo reports that a holder's pass has led to one for a match, which has not been revoked.
func (r *Reader) LedTo(ctx context.Context, holder, parent string, match game.ID) (bool, error) {
	child, err := r.optional(ctx, `SELECT hash FROM passes WHERE holder = $1 AND match_id = $2 AND parent = $3`, holder, match, parent)
	return child != "", err
}
