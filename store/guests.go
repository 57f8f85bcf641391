package store

import (
	"context"
	"database/sql"
	"slices"
	"strings"

	"kickabout/game"
)

const guestLead = "guest "

// GuestUser is whom a guest's notes are stored under. It also stands for them in a Query, and for Personal.
func GuestUser(tokenHash string) game.UserID { return game.UserID(guestLead + tokenHash) }

func guestsToken(user game.UserID) (tokenHash string, isGuest bool) {
	return strings.CutPrefix(string(user), guestLead)
}

const guestsSeats = ` WHERE token_hash = $1 AND token_hash <> ''`

// KnowsGuest reports that something is stored under a token's hash.
func (r *Reader) KnowsGuest(ctx context.Context, tokenHash string) (known bool, err error) {
	err = r.row(ctx, `SELECT EXISTS (SELECT 1 FROM seats`+guestsSeats+`) OR EXISTS (SELECT 1 FROM passes WHERE holder = $1)
		OR EXISTS (SELECT 1 FROM sign_ins WHERE holder = $1) OR EXISTS (SELECT 1 FROM notes WHERE user_id = $2)`,
		tokenHash, GuestUser(tokenHash)).Scan(&known)
	return known, err
}

// UnfinishedOfGuest returns the unfinished matches in which a token holds a seat.
func (r *Reader) UnfinishedOfGuest(ctx context.Context, tokenHash string) ([]game.ID, error) {
	return r.ids(ctx, `SELECT DISTINCT match_id FROM seats`+guestsSeats+` AND ended_at = 0`, tokenHash)
}

// findOfGuest is Find for OwnLive and OwnHistory.
func (r *Reader) findOfGuest(ctx context.Context, tokenHash string, q Query) ([]game.ID, int, error) {
	const seated = `SELECT match_id FROM seats` + guestsSeats
	query := `SELECT id FROM matches WHERE id IN (` + seated + ` AND seats.ended_at = 0) ORDER BY created_at DESC, id` + paged
	if q.Listing == OwnHistory {
		query = seated + ` AND ended_at > 0 ORDER BY ended_at DESC, match_id DESC` + paged
	}
	ids, err := r.ids(ctx, query, tokenHash, q.Limit, q.Offset)
	ids = slices.Compact(ids) // pass-and-play has two seats
	return ids, len(ids), err
}

// outdateMatchesOf gives a guest's matches a new revision, which drops them from every process's cache.
func (tx *Tx) outdateMatchesOf(ctx context.Context, tokenHash string) error {
	changed, err := tx.ids(ctx, `UPDATE matches SET revision = revision + 1
		WHERE id IN (SELECT match_id FROM seats`+guestsSeats+`) RETURNING id`, tokenHash)
	tx.changes.Revoked = append(tx.changes.Revoked, changed...)
	return err
}

// TakeOver gives one guest the seats of another, and the notes on topics that they have none on. The other's passes end.
// A seat stays as it is in a match that both play in, and so does the pass to it.
func (tx *Tx) TakeOver(ctx context.Context, from, to string) error {
	if err := tx.outdateMatchesOf(ctx, from); err != nil {
		return err
	}
	const shared = `SELECT match_id FROM seats WHERE token_hash = $2 AND token_hash <> ''`
	if err := tx.revoke(ctx, `holder = $1 AND match_id NOT IN (`+shared+`)`, from, to); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE seats SET token_hash = $2` + guestsSeats + ` AND match_id NOT IN (` + shared + `)`,
		`UPDATE former_tokens SET holder = $2 WHERE holder = $1`,
		`INSERT INTO former_tokens (token_hash, holder) VALUES ($1, $2) ON CONFLICT (token_hash) DO UPDATE SET holder = $2`,
	} {
		if err := tx.exec(ctx, statement, from, to); err != nil {
			return err
		}
	}
	const move = `UPDATE notes SET user_id = $2 WHERE user_id = $1 AND topic NOT IN (SELECT topic FROM notes WHERE user_id = $2)`
	if err := tx.exec(ctx, move, GuestUser(from), GuestUser(to)); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM notes WHERE user_id = $1`, GuestUser(from))
}

// FormerTokens returns the hashes of the tokens that a guest has taken over.
func (r *Reader) FormerTokens(ctx context.Context, tokenHash string) ([]string, error) {
	scan := func(rows *sql.Rows, hash *string) error { return rows.Scan(hash) }
	return collect(ctx, r, scan, `SELECT token_hash FROM former_tokens WHERE holder = $1`, tokenHash)
}

// RemoveGuest removes the name, passes, sign-ins and notes of a token's holder.
func (tx *Tx) RemoveGuest(ctx context.Context, tokenHash string) error {
	if err := tx.outdateMatchesOf(ctx, tokenHash); err != nil {
		return err
	}
	for _, statement := range []string{
		`UPDATE seats SET role = 'forgotten', name = '', token_hash = '', taste = '{}'` + guestsSeats,
		`DELETE FROM sign_ins WHERE holder = $1`,
		`DELETE FROM former_tokens WHERE holder = $1`,
	} {
		if err := tx.exec(ctx, statement, tokenHash); err != nil {
			return err
		}
	}
	if err := tx.exec(ctx, `DELETE FROM notes WHERE user_id = $1`, GuestUser(tokenHash)); err != nil {
		return err
	}
	return tx.revoke(ctx, `holder = $1`, tokenHash)
}

// EraseGuest is RemoveGuest, which no restore undoes and which leaves no trace in the file.
func (tx *Tx) EraseGuest(ctx context.Context, tokenHash string) error {
	tx.erased = true
	if err := tx.RemoveGuest(ctx, tokenHash); err != nil {
		return err
	}
	return tx.countRevocation(ctx, erasureOfGuest(tokenHash))
}

// personalOfGuest is Personal for a guest.
func (r *Reader) personalOfGuest(ctx context.Context, tokenHash string) (map[string][]Row, error) {
	notes, err := collect(ctx, r, scanRow, `SELECT topic, note FROM notes WHERE user_id = $1 ORDER BY topic`, GuestUser(tokenHash))
	all := map[string][]Row{"notes": append([]Row{}, notes...)}
	for topic, query := range map[string]string{
		"seats":    `SELECT match_id, seat, game, role, name, taste, ended_at FROM seats` + guestsSeats + ` ORDER BY match_id, seat`,
		"links":    `SELECT match_id, issued_at FROM passes WHERE holder = $1 ORDER BY issued_at`,
		"sign_ins": ownSignIns,
		"web_push": ownSubscriptions,
	} {
		if err != nil {
			return nil, err
		}
		var rows []Row
		rows, err = collect(ctx, r, scanRow, query, tokenHash)
		all[topic] = append([]Row{}, rows...)
	}
	return all, err
}

const ownSignIns = `SELECT issued_at, seen_at, details FROM sign_ins WHERE holder = $1 ORDER BY issued_at`
