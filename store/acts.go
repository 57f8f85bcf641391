package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Act is something that was done with authority in a community. Member and Subject may be empty, and so is an erased Actor.
type Act struct {
	At            time.Time
	Kind          string
	Actor, Member game.UserID
	Subject       game.ID
}

// AddAct notes an act.
func (tx *Tx) AddAct(ctx context.Context, community game.Community, a Act) error {
	return tx.exec(ctx, `INSERT INTO acts (community, at, kind, actor, member, subject) VALUES ($1, $2, $3, $4, $5, $6)`,
		community, a.At.UnixMilli(), a.Kind, a.Actor, a.Member, a.Subject)
}

// Acts returns some of a community's acts, the latest first.
func (r *Reader) Acts(ctx context.Context, community game.Community, offset, limit int) ([]Act, error) {
	scan := func(rows *sql.Rows, a *Act) error {
		var at int64
		err := rows.Scan(&at, &a.Kind, &a.Actor, &a.Member, &a.Subject)
		a.At = time.UnixMilli(at)
		return err
	}
	return collect(ctx, r, scan,
		`SELECT at, kind, actor, member, subject FROM acts WHERE community = $1 ORDER BY at DESC, kind`+paged, community, limit, offset)
}
