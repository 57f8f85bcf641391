package store

import (
	"context"
	"database/sql"
	"time"

	"kickabout/game"
)

// Act is something that was done with authority in a community, or a player's report.
// Member, Subject and Detail may be empty, and so is an erased Actor.
type Act struct {
	At            time.Time
	Kind          string
	Actor, Member game.UserID
	Subject       game.ID
	// Detail is the new value of a setting, or the complaint of a report.
	Detail string
}

const selectActs = `SELECT at, kind, actor, member, subject, detail FROM acts WHERE community = $1`

func scanAct(rows *sql.Rows, a *Act) error {
	var at int64
	err := rows.Scan(&at, &a.Kind, &a.Actor, &a.Member, &a.Subject, &a.Detail)
	a.At = time.UnixMilli(at)
	return err
}

// AddAct notes an act.
func (tx *Tx) AddAct(ctx context.Context, community game.Community, a Act) error {
	return tx.exec(ctx, `INSERT INTO acts (community, at, kind, actor, member, subject, detail) VALUES ($1, $2, $3, $4, $5, $6, $7)`,
		community, a.At.UnixMilli(), a.Kind, a.Actor, a.Member, a.Subject, a.Detail)
}

// Acts returns some of a community's acts, the latest first. Reports are left out, so that players cannot flood the log.
func (r *Reader) Acts(ctx context.Context, community game.Community, offset, limit int) ([]Act, error) {
	return collect(ctx, r, scanAct, selectActs+` AND NOT `+isReport+` ORDER BY at DESC, kind, detail`+paged, community, limit, offset)
}
