package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"kickabout/game"
)

// Share is a read-only link that a seat's player has made.
type Share struct {
	Link  string
	Match game.ID
	Seat  game.Seat
}

func revocationOf(link string) string { return "share " + hashed(link) }

// Share returns the share with a link.
func (r *Reader) Share(ctx context.Context, link string) (s Share, err error) {
	err = r.row(ctx, `SELECT link, match_id, seat FROM shares WHERE link = $1`, link).Scan(&s.Link, &s.Match, &s.Seat)
	return s, err
}

// SharedLink returns a seat's link, or "".
func (r *Reader) SharedLink(ctx context.Context, match game.ID, seat game.Seat) (string, error) {
	return r.optional(ctx, `SELECT link FROM shares WHERE match_id = $1 AND seat = $2`, match, seat)
}

// AddShare stores a share, unless its seat has one or its match is gone.
func (tx *Tx) AddShare(ctx context.Context, s Share, now time.Time) error {
	return tx.exec(ctx, `INSERT INTO shares (link, match_id, seat, created_at)
		SELECT $1, id, $3, $4 FROM matches WHERE id = $2 ON CONFLICT DO NOTHING`, s.Link, s.Match, s.Seat, now.UnixMilli())
}

// RevokeShare deletes a share. No restore brings it back.
func (tx *Tx) RevokeShare(ctx context.Context, link string) error {
	if existed, err := tx.changed(ctx, `DELETE FROM shares WHERE link = $1`, link); !existed {
		return err
	}
	return tx.countRevocation(ctx, revocationOf(link))
}

// revokeShares deletes from a backup the shares that have been revoked since.
func (r rewind) revokeShares(ctx context.Context) error {
	if tables, err := tableNames(ctx, r.backup.runner, sqliteTables); !slices.Contains(tables, "shares") {
		return err
	}
	scan := func(rows *sql.Rows, s *Share) error { return rows.Scan(&s.Link, &s.Match) }
	all, err := collect(ctx, &r.backup.Reader, scan, `SELECT link, match_id FROM shares`)
	for i := 0; i < len(all) && err == nil; i++ {
		if r.since(revocationOf(all[i].Link)) {
			err = r.backup.exec(ctx, `DELETE FROM shares WHERE link = $1`, all[i].Link)
			r.backup.changes.Revoked = append(r.backup.changes.Revoked, all[i].Match)
		}
	}
	return err
}
