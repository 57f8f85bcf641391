package clubs

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// reportsADay is how many matches one person can report to one community within 24 hours.
const reportsADay = 5

var (
	errReported       = &game.Refusal{Code: "reported", Class: game.Conflict}
	errTooManyReports = &game.Refusal{Code: "too-many-reports", Class: game.Limited}
	errNoReport       = &game.Refusal{Code: "no-report", Class: game.Conflict}
	errOwnMatch       = &game.Refusal{Code: "own-match", Class: game.Forbidden}
	errComplaint      = game.Refuse("unknown-control")
)

// ToReport returns the match that Report would report, or why it would be refused.
func (t Clubs) ToReport(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	m, err := t.core.Find(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return t.core.View(who, m), checkReporter(ctx, &t.core.Store.Reader, who, m, t.core.Now())
}

// Report puts one of the asker's finished matches before the moderators of its community.
func (t Clubs) Report(ctx context.Context, who access.Asker, id game.ID, complaint game.Complaint) (*access.View, error) {
	if !slices.Contains(game.Complaints, complaint) {
		return nil, errComplaint
	}
	v, err := t.ToReport(ctx, who, id)
	if err != nil {
		return nil, err
	}
	return v, t.core.Update(ctx, store.ClubLock(v.Community), func(tx *core.Tx) error {
		m, err := tx.Match(ctx, v.ID) // a second tap, a void, a bar or an erasure may have come between
		if err != nil {
			return err
		}
		if err := checkReporter(ctx, &tx.Reader, who, m, tx.Now.Wall); err != nil {
			return err
		}
		return tx.AddReport(ctx, m.Community, Act{At: tx.Now.Wall, Actor: who.User, Subject: m.ID, Detail: string(complaint)})
	})
}

func checkReporter(ctx context.Context, from *store.Reader, who access.Asker, m *game.Match, now time.Time) error {
	if m.Players.Of(who.Actor)&m.Players.With(game.Person) == 0 {
		return game.ErrNotPlaying
	}
	if err := m.CheckReport(); err != nil {
		return err
	}
	if err := core.RefuseBarred(ctx, from, who.User, m.Community); err != nil {
		return err
	}
	earlier, err := from.Reports(ctx, m.Community, m.ID)
	if err != nil || slices.ContainsFunc(earlier, func(report Act) bool { return report.Actor == who.User }) {
		return cmp.Or[error](err, errReported)
	}
	recent, err := from.CountReports(ctx, m.Community, who.User, now.Add(-24*time.Hour))
	if err == nil && recent >= reportsADay {
		return errTooManyReports.With("Most", strconv.Itoa(reportsADay))
	}
	return err
}

// Case is a match with its open reports. The Detail of each is its game.Complaint.
type Case struct {
	Match   *access.View
	Reports []Act
}

// Case returns a reported match to a moderator.
func (t Clubs) Case(ctx context.Context, who access.Asker, id game.ID) (Case, error) {
	target, err := t.target(ctx, who, id)
	if err != nil || target.Match == nil {
		return Case{}, cmp.Or[error](err, game.ErrDamaged)
	}
	reports, err := t.core.Store.Reports(ctx, who.Place.Community, id)
	open := slices.DeleteFunc(reports, func(report Act) bool { return !report.IsOpenReport() })
	if err != nil || len(open) == 0 {
		return Case{}, cmp.Or[error](err, errNoReport)
	}
	return Case{target.Match, open}, nil
}

// Dismiss closes a match's reports, and leaves its result. A moderator who played in it must leave that to another.
func (t Clubs) Dismiss(ctx context.Context, who access.Asker, id game.ID) error {
	return t.moderate(ctx, who, Act{Kind: "dismiss", Subject: id}, func(tx *core.Tx) error {
		if wereOpen, err := tx.CloseReports(ctx, who.Place.Community, id); err != nil || !wereOpen {
			return cmp.Or[error](err, errNoReport)
		}
		m, err := tx.Match(ctx, id)
		if err == nil && !who.Admin && slices.ContainsFunc(m.Players, func(p game.Player) bool { return p.Answerable() == who.User }) {
			return errOwnMatch
		}
		return err
	})
}

// reported leaves out the matches that cannot be read.
func (t Clubs) reported(ctx context.Context, who access.Asker, limit int) (views []*access.View, _ error) {
	if limit == 0 {
		return nil, nil
	}
	ids, err := t.core.Store.Reported(ctx, who.Place.Community, limit)
	for _, id := range ids {
		if m, err := t.core.Match(ctx, id); err == nil {
			views = append(views, t.core.View(who, m))
		} else if !core.IsDamage(err) {
			return nil, err
		}
	}
	return views, err
}
