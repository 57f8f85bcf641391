package store

import (
	"context"
	"time"

	"kickabout/game"
)

// A report is a row of acts, so that erasure and export cover it. Its actor is the player, and its subject the match.
const (
	openReport  = "report"
	isReport    = `kind IN ('report', 'closed-report')`
	matchIsKept = `EXISTS (SELECT 1 FROM matches WHERE id = subject)`
)

// IsOpenReport reports that an act is a report that no moderator has dealt with.
func (a Act) IsOpenReport() bool { return a.Kind == openReport }

// AddReport stores a report, and has the moderators told of it if they have a room for that.
// It also removes the community's reports of matches that are no longer stored.
func (tx *Tx) AddReport(ctx context.Context, community game.Community, report Act) error {
	if err := tx.exec(ctx, `DELETE FROM acts WHERE community = $1 AND `+isReport+` AND NOT `+matchIsKept, community); err != nil {
		return err
	}
	report.Kind = openReport
	if err := tx.AddAct(ctx, community, report); err != nil {
		return err
	}
	club, err := tx.Club(ctx, community)
	if err != nil || club.Reports.Room == "" {
		return err
	}
	return tx.addErrand(ctx, Errand{ID: reportErrand + report.Subject, Community: community})
}

// Reports returns a match's, open or closed, the oldest first.
func (r *Reader) Reports(ctx context.Context, community game.Community, match game.ID) ([]Act, error) {
	return collect(ctx, r, scanAct, selectActs+` AND `+isReport+` AND subject = $2 ORDER BY at, actor`, community, match)
}

// Reported returns some of the matches that have open reports, first the one that has waited longest.
func (r *Reader) Reported(ctx context.Context, community game.Community, limit int) ([]game.ID, error) {
	return r.ids(ctx, `SELECT subject FROM acts WHERE community = $1 AND `+isReport+` AND kind = 'report' AND `+matchIsKept+`
		GROUP BY subject ORDER BY MIN(at), subject LIMIT $2`, community, limit)
}

// CountReports counts those that a person has made in a community since a time.
func (r *Reader) CountReports(ctx context.Context, community game.Community, by game.UserID, since time.Time) (count int, err error) {
	err = r.row(ctx, `SELECT COUNT(*) FROM acts WHERE community = $1 AND `+isReport+` AND actor = $2 AND at > $3`,
		community, by, since.UnixMilli()).Scan(&count)
	return count, err
}

// CloseReports marks a match's reports as dealt with, and reports whether any was open.
func (tx *Tx) CloseReports(ctx context.Context, community game.Community, match game.ID) (bool, error) {
	return tx.changed(ctx, `UPDATE acts SET kind = 'closed-report'
		WHERE community = $1 AND `+isReport+` AND kind = 'report' AND subject = $2`, community, match)
}
