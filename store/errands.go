package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"kickabout/game"
)

// Errand is something that the bot owes a community. It is stored with its cause, so that no crash loses it.
type Errand struct {
	// ID is the match or the tournament whose result is to be posted, unless it is about the crown, a report or a post.
	ID        game.ID
	Community game.Community
	// Refusals is how often the results room has refused while it waited.
	Refusals int
	serial   int64
}

func crownErrand(community game.Community) game.ID { return game.ID("crown-" + community) }

// AboutCrown reports that it is to see to the champion's role.
func (e Errand) AboutCrown() bool { return e.ID == crownErrand(e.Community) }

// reportErrand leads the ID of the errand to tell moderators of a reported match.
const reportErrand = "report-"

// Reported returns the match whose report the moderators are to be told of, if that is what it is about.
func (e Errand) Reported() (match game.ID, ok bool) {
	id, ok := strings.CutPrefix(string(e.ID), reportErrand)
	return game.ID(id), ok
}

// Post returns the kind of post that it is to bring up to date, or "".
func (e Errand) Post() PostKind {
	for _, kind := range PostKinds {
		if e.ID == kind.errand(e.Community) {
			return kind
		}
	}
	return ""
}

// IsResult reports that it is to post a result or a champion.
func (e Errand) IsResult() bool {
	_, aboutReport := e.Reported()
	return !aboutReport && !e.AboutCrown() && !e.Heralds() && e.Post() == ""
}

// addErrand puts a result at the end of its community's queue.
// It leaves the claim on an errand that is under way, so that two processes never run it at once.
func (tx *Tx) addErrand(ctx context.Context, e Errand) error {
	var place int64
	if e.IsResult() {
		const next = `SELECT COALESCE(MAX(place), 0) + 1 FROM errands WHERE community = $1`
		if err := tx.row(ctx, next, e.Community).Scan(&place); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `INSERT INTO errands (id, community, serial, due_at, place) VALUES ($1, $2, 1, $3, $4)
		ON CONFLICT (id) DO UPDATE SET serial = errands.serial + 1`, e.ID, e.Community, time.Now().UnixMilli(), place)
}

// retractionErrand leads the ID of the errand to say that a posted result no longer counts.
const retractionErrand = "void-"

// Result returns whose result it is to post, or to retract.
func (e Errand) Result() (subject game.ID, retracted bool) {
	id, retracted := strings.CutPrefix(string(e.ID), retractionErrand)
	return game.ID(id), retracted
}

// retractResult is for a match that has just been voided. A result that is still waiting is never posted.
func (tx *Tx) retractResult(ctx context.Context, m *game.Match) error {
	if waiting, err := tx.optional(ctx, `SELECT id FROM errands WHERE id = $1`, m.ID); err != nil || waiting != "" {
		return err
	}
	return tx.reportMatch(ctx, m, retractionErrand+m.ID)
}

// reportMatch adds an errand for the results room, if the match is one for that.
func (tx *Tx) reportMatch(ctx context.Context, m *game.Match, errand game.ID) error {
	if m.Community == "" || m.Visibility == game.Private || m.Players.Solo() {
		return nil
	}
	club, _ := tx.Club(ctx, m.Community) // damaged settings must not cost a move
	if club.Results.Room == "" {
		return nil
	}
	return tx.addErrand(ctx, Errand{ID: errand, Community: m.Community})
}

// ClaimErrand takes the errand that has waited longest, and hides it from other callers until lease. Without one its ID is "".
// A result is not taken while an earlier one of its community waits.
func (s *Store) ClaimErrand(ctx context.Context, now, lease time.Time) (Errand, error) {
	const due = `SELECT id FROM errands e WHERE due_at <= $1 AND held_until <= $1 AND NOT EXISTS (
		SELECT 1 FROM errands earlier WHERE earlier.community = e.community AND earlier.place > 0
			AND (earlier.place, earlier.id) < (e.place, e.id)) ORDER BY due_at LIMIT $2`
	ids, err := s.claim(ctx, "errands", due, now.UnixMilli(), lease.UnixMilli(), 1)
	if len(ids) == 0 {
		return Errand{}, err
	}
	scan := func(rows *sql.Rows, e *Errand) error { return rows.Scan(&e.ID, &e.Community, &e.Refusals, &e.serial) }
	claimed, err := collect(ctx, &s.Reader, scan, `SELECT id, community, refusals, serial FROM errands WHERE id = $1`, ids[0])
	if len(claimed) == 0 {
		return Errand{}, err
	}
	return claimed[0], err
}

// FinishErrand removes an errand, or makes it due if it has been asked for again since it was claimed.
func (s *Store) FinishErrand(ctx context.Context, e Errand) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		if err := tx.exec(ctx, `DELETE FROM errands WHERE id = $1 AND serial = $2`, e.ID, e.serial); err != nil {
			return err
		}
		return tx.exec(ctx, `UPDATE errands SET due_at = 0 WHERE id = $1`, e.ID)
	})
}

// PostponeErrand gives a claimed errand back, to be run at a time.
func (s *Store) PostponeErrand(ctx context.Context, e Errand, until time.Time) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `UPDATE errands SET due_at = $2 WHERE id = $1`, e.ID, until.UnixMilli())
	})
}

// Bounds of what waits for a results room: how many results, and through how many refusals.
const mostKeptResults, mostRefusals = 500, 1000

// HoldResults gives back a claimed result that was refused, and keeps its community's whole queue waiting until a time.
// It drops the results that are past the bounds, the oldest first.
func (s *Store) HoldResults(ctx context.Context, e Errand, until time.Time) error {
	const queued = ` WHERE community = $1 AND place > 0`
	return s.backend.update(ctx, func(tx *Tx) error {
		const hold = `UPDATE errands SET refusals = refusals + 1, held_until = $2, due_at = 0` + queued
		if err := tx.exec(ctx, hold, e.Community, until.UnixMilli()); err != nil {
			return err
		}
		const latest = `SELECT id FROM errands` + queued + ` ORDER BY place DESC, id DESC LIMIT $3`
		return tx.exec(ctx, `DELETE FROM errands`+queued+` AND (refusals >= $2 OR id NOT IN (`+latest+`))`,
			e.Community, mostRefusals, mostKeptResults)
	})
}

// ReleaseResults has a community's held results tried at once.
func (tx *Tx) ReleaseResults(ctx context.Context, community game.Community) error {
	return tx.exec(ctx, `UPDATE errands SET held_until = 0 WHERE community = $1 AND held_until > 0`, community)
}
