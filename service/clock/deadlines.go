package clock

import (
	"context"
	"slices"

	"kickabout/game"
	"kickabout/service/boards"
	"kickabout/service/internal/core"
	"kickabout/store"
)

func (t *Clock) keepDeadline(ctx context.Context, id game.ID) error {
	m, err := t.core.Match(ctx, id)
	if err != nil {
		return err
	}
	present, err := t.present(ctx, m)
	if err != nil {
		return err
	}
	m, err = t.core.Change(ctx, id, func(e *core.Edit) error {
		switch {
		case e.Seeking():
			return t.seekAgain(ctx, e)
		case e.Status == game.Running && e.NoticeDue(e.Now()) && e.Now() < e.Deadline:
			e.GiveNotice(present)
			return nil
		}
		sight, err := t.sight(ctx, e.Match)
		if err != nil {
			return err
		}
		return e.KeepTime(sight)
	})
	if err == nil {
		t.wakeAI(m)
	}
	return err
}

// sight counts a board whose buttons reach nobody as out of reach.
func (t *Clock) sight(ctx context.Context, m *game.Match) (func(game.Room) game.Sight, error) {
	rows, err := t.core.Store.Boards(ctx, m.ID)
	if err != nil || t.hears == nil || m.Overdue == 0 {
		return boards.SightOf(m, rows), err
	}
	for i, row := range rows {
		seat := m.OnTheClockIn(row.Room).First()
		if seat == game.Nobody {
			continue
		}
		heard, err := t.hears(ctx, string(m.Players[seat].Place.Community))
		if err != nil {
			return nil, err
		}
		rows[i].Stranded = row.Stranded || !heard
	}
	return boards.SightOf(m, rows), nil
}

// present returns those who are owed a notice now, but have just moved in any of their matches.
func (t *Clock) present(ctx context.Context, m *game.Match) (seats game.Seats, err error) {
	now := t.core.Clock.Now().Instant
	if !m.NoticeDue(now) {
		return 0, nil
	}
	for seat := range m.ToNotice.All {
		p := m.Players[seat]
		own, err := t.core.Page(ctx, core.OwnLive(p.User))
		if err != nil {
			return 0, err
		}
		if slices.ContainsFunc(own.Matches, func(other *game.Match) bool { return other.JustMoved(p.Actor(), now) }) {
			seats |= seat.Only()
		}
	}
	return seats, nil
}

// seekAgain moves a waiting host into an older seek that has come to fit.
func (t *Clock) seekAgain(ctx context.Context, e *core.Edit) error {
	waiting, err := t.core.Seeks(ctx, e.Seek.Pool)
	if err != nil {
		return err
	}
	fit, err := t.core.FittingSeeks(ctx, e.Edit, waiting)
	if err != nil {
		return err
	}
	if len(fit) == 0 {
		e.SeekOn()
		return nil
	}
	e.PairInto(fit[0].ID)
	e.Also = func(tx *core.Tx) error {
		return tx.Change(ctx, fit[0].ID, func(older *game.Edit) error {
			if err := tx.ConfirmMeeting(ctx, e.Match, older.Match); err != nil {
				return err
			}
			seat, err := older.Join(e.Players[e.Host])
			if err != nil { // someone was quicker
				return store.ErrOutdated
			}
			older.CallPlayers()
			if err := tx.ApplyHouseRules(ctx, older, game.Actor{}); err != nil {
				return err
			}
			return tx.NameVisitor(ctx, older, seat)
		})
	}
	return nil
}
