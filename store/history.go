package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"kickabout/game"
)

// The schemas that brought what a restore looks at. It leaves a backup's schema as it is, so that an upgrade can be undone.
const (
	schemaWithPasses   = 3
	schemaWithPrograms = 4
	schemaWithOrigins  = 7
)

// History is what a restore must not undo. The zero value knows of nothing.
type History struct {
	counts Revocations
	// seats are all that the first release left of an erasure.
	seats []seatKey
	// current has the links and tokens that work now. It is nil if there is no such database.
	current *Reader
}

type seatKey struct {
	match game.ID
	seat  int
}

// History reads that from the SQLite database that is to be replaced, which must stay open while the result is used.
func (s *Store) History(ctx context.Context) (History, error) {
	counts, err := s.Revocations(ctx)
	if err != nil {
		return History{}, err
	}
	seats, err := collect(ctx, &s.Reader, func(rows *sql.Rows, k *seatKey) error { return rows.Scan(&k.match, &k.seat) },
		`SELECT match_id, seat FROM seats WHERE role = 'forgotten'`)
	if err != nil {
		return History{counts: counts}, err
	}
	return History{counts: counts, seats: seats, current: &s.Reader}, nil
}

// With adds the counts of a journal or a backup.
func (h History) With(counts Revocations) History {
	if counts.Exceeds(h.counts) { // the database is behind, so what works in it may have been revoked
		h.current = nil
	}
	h.counts = h.counts.Merge(counts)
	return h
}

// Undone is what a backup would bring back.
type Undone struct {
	// Erased holds the people, programs and guests that are still to be erased again.
	Erased []game.Actor
	// Communities holds those that are.
	Communities []game.Community
	// Revoked counts the links and tokens that have been revoked again.
	Revoked int
}

// RevokeIn revokes, in the copy of a backup, the links and tokens that have been revoked since. Those that replaced them go on working.
func (h History) RevokeIn(ctx context.Context, path string) (undone Undone, err error) {
	err = editFile(ctx, path, func(tx *Tx) error {
		own, ownErr := tx.Revocations(ctx)
		schema, schemaErr := schemaVersion(ctx, tx.runner)
		if err := errors.Join(ownErr, schemaErr); err != nil {
			return err
		}
		r := rewind{History: h.With(own), backup: tx, own: own, schema: schema}
		if err := errors.Join(r.revokeLinks(ctx), r.revokeTokens(ctx), r.revokeShares(ctx), r.revokeSubscriptions(ctx)); err != nil {
			return err
		}
		undone.Revoked = len(tx.changes.Revoked)
		if undone.Communities, err = r.erasedCommunities(ctx); err != nil {
			return err
		}
		undone.Erased, err = r.erased(ctx)
		return err
	})
	return undone, err
}

// CarryInto notes the counts in the copy of a backup, once all of it has been repeated there, and in the database's journal.
func (h History) CarryInto(ctx context.Context, path, journal string) error {
	if len(h.counts) == 0 {
		return nil
	}
	err := editFile(ctx, path, func(tx *Tx) error {
		if err := tx.exec(ctx, `CREATE TABLE IF NOT EXISTS revocations (name TEXT PRIMARY KEY, count BIGINT NOT NULL)`); err != nil {
			return err
		}
		return tx.raiseCounts(ctx, h.counts)
	})
	if err != nil {
		return err
	}
	return h.counts.MergeInto(journal)
}

// editFile runs a transaction on a SQLite file that nobody else has open, without migrating it.
func editFile(ctx context.Context, path string, change func(*Tx) error) (err error) {
	db, err := connectSQLite(path, url.Values{"mode": {"rw"}, "_pragma": {"secure_delete(ON)"}})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(&Tx{Reader: Reader{runner: tx}}); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	return tx.Commit()
}

// rewind compares a backup with what came after it. It ignores errors from the current database,
// which may be damaged or of an earlier schema: without it, more is revoked and never less.
type rewind struct {
	History
	backup *Tx
	own    Revocations
	schema int64
}

func (r rewind) since(name string) bool { return r.counts[name] > r.own[name] }

// links are one holder's for one match.
type links struct {
	holder string
	match  game.ID
	latest int64 // when the last was issued
}

func (r rewind) revokeLinks(ctx context.Context) error {
	if r.schema < schemaWithPasses {
		return nil
	}
	query := `SELECT holder, match_id, MAX(issued_at) FROM passes WHERE match_id <> '' GROUP BY holder, match_id`
	if r.schema >= schemaWithOrigins { // a link may have outlived the one that it came from
		query += ` UNION SELECT holder, from_match, 0 FROM passes WHERE from_match <> ''`
	}
	scan := func(rows *sql.Rows, l *links) error { return rows.Scan(&l.holder, &l.match, &l.latest) }
	all, err := collect(ctx, &r.backup.Reader, scan, query)
	if err != nil {
		return err
	}
	revoked := slices.DeleteFunc(all, func(l links) bool { return !r.since(linksOf(l.holder, l.match)) && !r.allReplaced(ctx, l) })
	for _, l := range revoked {
		if r.schema >= schemaWithOrigins {
			err = errors.Join(err, r.backup.revokeChain(ctx, l.holder, l.match))
		} else {
			err = errors.Join(err, r.backup.revoke(ctx, `holder = $1 AND match_id = $2`, l.holder, l.match))
		}
	}
	for _, l := range revoked {
		err = errors.Join(err, r.carryLinks(ctx, l.holder))
	}
	return err
}

// allReplaced reports that only newer links work now. That is all that earlier releases left of a revocation.
func (r rewind) allReplaced(ctx context.Context, l links) bool {
	var earliest int64
	const query = `SELECT COALESCE(MIN(issued_at), 0) FROM passes WHERE holder = $1 AND match_id = $2`
	return r.current != nil && l.latest != 0 && r.current.row(ctx, query, l.holder, l.match).Scan(&earliest) == nil && earliest > l.latest
}

// carryLinks adds a holder's working links to the matches that the backup has. A guest has no other way to their seat.
func (r rewind) carryLinks(ctx context.Context, holder string) (err error) {
	if r.current == nil || r.schema < schemaWithOrigins {
		return nil
	}
	scan := func(rows *sql.Rows, p *storedPass) error {
		return rows.Scan(&p.Hash, &p.Match, &p.From, &p.Parent, &p.issuedAt, &p.Details)
	}
	working, _ := collect(ctx, r.current, scan,
		`SELECT hash, match_id, from_match, parent, issued_at, details FROM passes WHERE holder = $1`, holder)
	const add = `INSERT OR IGNORE INTO passes (hash, holder, match_id, from_match, parent, issued_at, details)
		SELECT $1, $2, id, $4, $5, $6, $7 FROM matches WHERE id = $3`
	for _, p := range working {
		err = errors.Join(err, r.backup.exec(ctx, add, p.Hash, holder, p.Match, p.From, p.Parent, p.issuedAt, p.Details))
	}
	return err
}

type storedPass struct {
	Pass
	issuedAt int64
}

// revokeTokens gives each program the token that it has now. If that is not known, a replaced one gives way to one that nobody has.
func (r rewind) revokeTokens(ctx context.Context) error {
	if r.schema < schemaWithPrograms {
		return nil
	}
	programs, err := collect(ctx, &r.backup.Reader, func(rows *sql.Rows, p *Program) error { return rows.Scan(&p.ID, &p.TokenHash) },
		`SELECT id, token_hash FROM programs`)
	for _, p := range programs {
		var hash string
		if r.current != nil {
			hash, _ = r.current.optional(ctx, `SELECT token_hash FROM programs WHERE id = $1`, p.ID)
		}
		if hash == "" && r.since(tokenOf(p.ID)) {
			hash = hashed(rand.Text())
		}
		if hash != "" && hash != p.TokenHash {
			err = errors.Join(err, r.backup.replaceToken(ctx, p.ID, hash))
		}
	}
	return err
}

// identifyingColumns yields a query for each column that names a person, a program or a guest.
const identifyingColumns = `SELECT 'SELECT ' || c.name || ' FROM ' || t.name FROM (` + sqliteTables + `) t, pragma_table_info(t.name) c
	WHERE c.name IN ('user_id', 'holder', 'owner', 'actor', 'member', 'token_hash') OR t.name = 'programs' AND c.name = 'id'`

// erased returns those in the backup who have been erased since.
func (r rewind) erased(ctx context.Context) ([]game.Actor, error) {
	scan := func(rows *sql.Rows, text *string) error { return rows.Scan(text) }
	queries, err := collect(ctx, &r.backup.Reader, scan, identifyingColumns)
	if err != nil {
		return nil, err
	}
	queries = append(queries, `SELECT part.atom FROM tournaments, json_tree(details) part WHERE json_valid(details) AND part.type = 'text'`)
	everyone, err := collect(ctx, &r.backup.Reader, scan, strings.Join(queries, ` UNION `))
	if err != nil {
		return nil, err
	}
	erased := map[game.Actor]bool{}
	for _, name := range everyone {
		if hash := strings.TrimPrefix(name, guestLead); r.since(erasureOfGuest(hash)) {
			erased[game.Actor{TokenHash: hash}] = true
		} else if r.since(erasureOf(game.UserID(name))) {
			erased[game.Actor{User: game.UserID(name)}] = true
		}
	}
	for _, k := range r.seats {
		// The seats of an open match can still change hands, so whoever is erased there may be someone else.
		user, err := r.backup.optional(ctx, `SELECT user_id FROM seats JOIN matches ON id = match_id
			WHERE match_id = $1 AND seat = $2 AND status <> 'open'`, k.match, k.seat)
		if err != nil {
			return nil, err
		}
		erased[game.Actor{User: game.UserID(user)}] = true
	}
	delete(erased, game.Actor{})
	return slices.SortedFunc(maps.Keys(erased), func(a, b game.Actor) int { return strings.Compare(string(a.User), string(b.User)) }), nil
}

const communityColumns = `SELECT 'SELECT ' || c.name || ' FROM ' || t.name FROM (` + sqliteTables + `) t, pragma_table_info(t.name) c
	WHERE c.name IN ('community', 'home')`

// erasedCommunities returns those in the backup that have been erased since.
func (r rewind) erasedCommunities(ctx context.Context) ([]game.Community, error) {
	queries, err := collect(ctx, &r.backup.Reader, func(rows *sql.Rows, query *string) error { return rows.Scan(query) }, communityColumns)
	if err != nil {
		return nil, err
	}
	scan := func(rows *sql.Rows, c *game.Community) error { return rows.Scan(c) }
	named, err := collect(ctx, &r.backup.Reader, scan, strings.Join(queries, ` UNION `))
	return slices.DeleteFunc(named, func(c game.Community) bool { return !r.since(erasureOfCommunity(c)) }), err
}
