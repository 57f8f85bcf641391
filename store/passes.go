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
	Issued       time.Time
	Details      string
}

// IssuePass stores a pass, and keeps so many of its holder's for that match: the latest.
func (s *Store) IssuePass(ctx context.Context, p Pass, keep int) error {
	return s.backend.update(ctx, func(tx *session) error {
		const own = ` FROM passes WHERE holder = $1 AND match_id = $2`
		err := tx.exec(
			ctx,
			`DELETE`+own+` AND hash NOT IN (SELECT hash`+own+` ORDER BY issued_at DESC LIMIT $3)`,
			p.Holder,
			p.Match,
			keep-1,
		)
		if err != nil {
			return err
		}
		if keep == 1 { // pages that are open with an earlier one must hear of it
			tx.noteSaved(p.Match)
		}
		return tx.exec(ctx, `INSERT INTO passes (hash, holder, match_id, issued_at, details) VALUES ($1, $2, $3, $4, $5)`,
			p.Hash, p.Holder, p.Match, p.Issued.UnixMilli(), p.Details)
	})
}

// Pass returns the pass with a hash, or game.ErrNotFound.
func (s *Store) Pass(ctx context.Context, hash string) (p Pass, err error) {
	var issued int64
	err = s.row(ctx, `SELECT holder, match_id, issued_at, details FROM passes WHERE hash = $1`, hash).
		Scan(&p.Holder, &p.Match, &issued, &p.Details)
	p.Hash, p.Issued = hash, time.UnixMilli(issued)
	return p, err
}
