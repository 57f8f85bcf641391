package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"log/slog"
	"time"

	"kickabout/game"
	"kickabout/game/rating"
)

const entriesOfAccount = ` FROM entries WHERE user_id = $1 AND game = $2 AND community = $3 AND season = $4`

// Account returns a person's standing on a ladder with its entries.
func (r *Reader) Account(ctx context.Context, l rating.Ladder, user game.UserID) (a rating.Account, err error) {
	if a.Standing, err = r.Standing(ctx, l, user); err != nil {
		return a, err
	}
	a.Entries, err = collect(ctx, r, scanEntry, `SELECT serial, match_id, ended_at, opponents, inputs`+entriesOfAccount+` ORDER BY serial`,
		user, l.Kind, l.Community, l.Season)
	if errors.Is(err, errDamagedEntry) { // the standing is whole, so matches can still end
		slog.Warn("the entries of a rating are damaged, so they begin anew", "game", l.Kind, "error", err)
		return rating.Account{Standing: a.Standing}, nil
	}
	return a, err
}

var errDamagedEntry = errors.New("an entry cannot be read")

func scanEntry(rows *sql.Rows, e *rating.Entry) error {
	var ended int64
	var opponents, inputs []byte
	if err := rows.Scan(&e.Serial, &e.Match, &ended, &opponents, &inputs); err != nil {
		return err
	}
	e.Ended = time.UnixMilli(ended)
	err := errors.Join(json.Unmarshal(opponents, &e.Opponents), json.Unmarshal(inputs, &e.Inputs))
	n := len(e.Opponents)
	if err != nil || n == 0 || len(e.Scores) != n || len(e.Run.Points) != n || len(e.Run.Against) != n {
		return errors.Join(errDamagedEntry, err)
	}
	return nil
}

// SaveAccount replaces a standing and its entries. Those before the index firstChanged must be stored already.
func (tx *Tx) SaveAccount(ctx context.Context, l rating.Ladder, a rating.Account, firstChanged int) error {
	if err := tx.SaveStanding(ctx, l, a.Standing); err != nil {
		return err
	}
	keepFrom, keepTo := 0, -1
	if firstChanged > 0 {
		keepFrom, keepTo = a.Entries[0].Serial, a.Entries[firstChanged-1].Serial
	}
	err := tx.exec(ctx, `DELETE`+entriesOfAccount+` AND (serial < $5 OR serial > $6)`,
		a.User, l.Kind, l.Community, l.Season, keepFrom, keepTo)
	for i := firstChanged; i < len(a.Entries) && err == nil; i++ {
		err = tx.insertEntry(ctx, l, a.User, a.Entries[i])
	}
	return err
}

func (tx *Tx) insertEntry(ctx context.Context, l rating.Ladder, user game.UserID, e rating.Entry) error {
	opponents, err := json.Marshal(e.Opponents)
	if err != nil {
		return err
	}
	inputs, err := json.Marshal(e.Inputs)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO entries (user_id, game, community, season, serial, match_id, ended_at, opponents, inputs)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`,
		user, l.Kind, l.Community, l.Season, e.Serial, e.Match, e.Ended.UnixMilli(), string(opponents), string(inputs))
}

// disguise gives an erased person one random alias in their opponents' entries and records.
// Programs have no records against each other, and their IDs are random already.
func (tx *Tx) disguise(ctx context.Context, user game.UserID) error {
	alias := game.NewID()
	err := tx.exec(ctx, `UPDATE entries SET opponents = REPLACE(opponents, $2, $3)
		WHERE user_id IN (SELECT user_id FROM rivals WHERE opponent = $1) AND opponents <> REPLACE(opponents, $2, $3)`,
		user, `"`+user+`"`, `"`+alias+`"`)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `UPDATE rivals SET opponent = $2, name = '' WHERE opponent = $1`, user, alias)
}
