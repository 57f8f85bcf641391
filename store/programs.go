package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"kickabout/game"
)

// Program is a registered program.
type Program struct {
	ID        game.UserID
	Name      string
	Owner     game.UserID
	TokenHash string
	Seen      time.Time
}

// Why a program cannot be added.
var (
	ErrNameTaken       = errors.New("the name is taken")
	ErrTooManyPrograms = errors.New("the owner has too many programs")
)

func (r *Reader) programs(ctx context.Context, condition string, args ...any) ([]Program, error) {
	return collect(ctx, r, func(rows *sql.Rows, p *Program) error {
		var seen int64
		err := rows.Scan(&p.ID, &p.Name, &p.Owner, &p.TokenHash, &seen)
		p.Seen = time.UnixMilli(seen)
		return err
	}, `SELECT id, name, owner, token_hash, seen_at FROM programs WHERE `+condition, args...)
}

func only(found []Program, err error) (Program, error) {
	if len(found) == 0 {
		return Program{}, cmp.Or[error](err, game.ErrNotFound)
	}
	return found[0], err
}

// AddProgram stores a program, unless its name is taken or its owner has so many.
func (tx *Tx) AddProgram(ctx context.Context, p Program, most int) error {
	if own, err := tx.ProgramsOf(ctx, p.Owner); err != nil || len(own) >= most {
		return cmp.Or(err, ErrTooManyPrograms)
	}
	added, err := tx.changed(ctx, `INSERT INTO programs (id, name, name_key, owner, token_hash, seen_at)
			VALUES ($1, $2, $3, $4, $5, 0) ON CONFLICT DO NOTHING`, p.ID, p.Name, game.NormalizeName(p.Name), p.Owner, p.TokenHash)
	if !added {
		return cmp.Or(err, ErrNameTaken)
	}
	return err
}

// ProgramsOf returns a person's programs.
func (r *Reader) ProgramsOf(ctx context.Context, owner game.UserID) ([]Program, error) {
	return r.programs(ctx, `owner = $1 ORDER BY name_key`, owner)
}

// ProgramByToken returns the program with a token's hash, or game.ErrNotFound.
func (r *Reader) ProgramByToken(ctx context.Context, hash string) (Program, error) {
	return only(r.programs(ctx, `token_hash = $1`, hash))
}

// ProgramByName returns the program with a name, in any case, or game.ErrNotFound.
func (r *Reader) ProgramByName(ctx context.Context, name string) (Program, error) {
	return only(r.programs(ctx, `name_key = $1`, game.NormalizeName(name)))
}

// FindPrograms returns those whose names begin with a text, last seen first.
func (r *Reader) FindPrograms(ctx context.Context, lead string, limit int) ([]Program, error) {
	const begins = `SUBSTR(name_key, 1, LENGTH(CAST($1 AS TEXT))) = $1`
	return r.programs(ctx, begins+` ORDER BY seen_at DESC LIMIT $2`, game.NormalizeName(lead), limit)
}

// SetProgramToken replaces a program's token, and tells other processes. No restore brings the old one back.
func (tx *Tx) SetProgramToken(ctx context.Context, id game.UserID, hash string) error {
	if err := tx.countRevocation(ctx, tokenOf(id)); err != nil {
		return err
	}
	return tx.replaceToken(ctx, id, hash)
}

func (tx *Tx) replaceToken(ctx context.Context, id game.UserID, hash string) error {
	tx.changes.Revoked = append(tx.changes.Revoked, game.ID(id))
	return tx.exec(ctx, `UPDATE programs SET token_hash = $2 WHERE id = $1`, id, hash)
}

// MarkSeen notes that a program is connected.
func (tx *Tx) MarkSeen(ctx context.Context, id game.UserID, now time.Time) error {
	return tx.exec(ctx, `UPDATE programs SET seen_at = $2 WHERE id = $1`, id, now.UnixMilli())
}
