package board

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/boards"
	"kickabout/service/live"
)

// database holds one match with its boards.
type database struct {
	match      *game.Match
	changed    time.Time
	rows       map[game.Room]Row
	claims     map[game.Room]time.Time
	heartbeats map[string]time.Time
	// lastRows outlasts the rows that are dropped.
	lastRows map[game.Room]Row
}

func (d *database) sortedRows() []Row {
	return slices.SortedFunc(maps.Values(d.rows), func(a, b Row) int { return cmp.Compare(a.Room, b.Room) })
}

func (d *database) write(row Row) {
	row.Generation++
	d.rows[row.Room], d.lastRows[row.Room] = row, row
}

// fakeService has the contracts of boards.Boards, for one process. The rules that it applies are the real ones.
type fakeService struct{ *process }

var errDatabase = errors.New("the database has failed")

// query takes a while, and in a storm may fail before or after it has had its effect.
func (s fakeService) query(effect func() error) error {
	s.sleep(s.lag(3*time.Millisecond, 2*time.Second))
	if s.strikes(100) {
		return errDatabase
	}
	err := effect()
	s.sleep(s.lag(3*time.Millisecond, 2*time.Second))
	if s.strikes(100) {
		return errDatabase
	}
	return err
}

func (w *world) moment() game.Moment {
	return game.Moment{Instant: game.Instant(w.now.UnixMilli()), Wall: w.now}
}

func (w *world) subjectOf(m *game.Match) Subject {
	return Subject{Match: access.Asker{}.View(m, w.moment()), TurnAge: m.TurnAge(w.moment().Instant)}
}

// commit changes the match at once, and tells the processes.
func (p *process) commit(decide func(*game.Edit) error) error {
	e := p.match.Edit(p.moment())
	if err := decide(e); err != nil {
		return err
	}
	e.Settle()
	p.match, p.cached, p.changed = e.Match, e.Match, p.now
	for _, room := range boards.OutlineOf(e.Match).Rooms {
		if e.Before.Players.In(room) == 0 {
			p.addBoard(room)
		}
	}
	p.trace("%s commits revision %d: version %d in %v", p.name, e.Revision, e.Version, boards.OutlineOf(e.Match).Rooms)
	for _, other := range p.processes {
		other.keeper.Hear(live.Change{ID: e.ID, Relayed: other != p})
	}
	return nil
}

func (w *world) addBoard(room game.Room) {
	row := w.rows[room]
	row.BoardKey, row.Spectator, row.Shown, row.Revision = w.key(room), false, "", 0
	w.write(row)
}

func (s fakeService) change(decide func(*game.Edit) error) (after Subject, err error) {
	err = s.query(func() error {
		err := s.commit(decide)
		after = s.subjectOf(s.match)
		if errors.Is(err, game.ErrUnchanged) {
			return nil
		}
		return err
	})
	return after, err
}

func (s fakeService) Subject(context.Context, game.ID) (found Subject, err error) {
	err = s.query(func() error {
		s.cached, found = s.match, s.subjectOf(s.match)
		return nil
	})
	return found, err
}

func (s fakeService) Outline(game.ID) (boards.Outline, bool) {
	if s.cached == nil {
		return boards.Outline{}, false
	}
	return boards.OutlineOf(s.cached), true
}

func (s fakeService) RestartTurn(_ context.Context, _ game.ID, turnVersion int) (Subject, error) {
	return s.change(func(e *game.Edit) error { return e.RestartTurn(turnVersion) })
}

func (s fakeService) Rehouse(_ context.Context, from Row, seats game.Seats, to game.Place) error {
	_, err := s.change(func(e *game.Edit) error {
		if err := e.Rehouse(seats, from.Room, to); err != nil {
			return err
		}
		if from.Generation == 0 || s.rows[from.Room].Generation != from.Generation {
			return boards.ErrOvertaken
		}
		s.checkRehousing(from.Room, seats)
		return nil
	})
	return err
}

func (s fakeService) GiveRoom(_ context.Context, from Key, to game.Room) error {
	_, err := s.change(func(e *game.Edit) error { return e.GiveRoom(from.Room, to) })
	return err
}

func (s fakeService) Unwatch(_ context.Context, key Key) error {
	_, err := s.change(func(e *game.Edit) error {
		if s.rows[key.Room].Spectator {
			delete(s.rows, key.Room)
			delete(s.lastRows, key.Room)
		}
		e.KeepVersion()
		e.Watchers = 0
		return nil
	})
	return err
}

func (s fakeService) Of(context.Context, game.ID) (all []Row, err error) {
	err = s.query(func() error {
		all = s.sortedRows()
		return nil
	})
	return all, err
}

func (s fakeService) StrandedIn(_ context.Context, room game.Room) (ids []game.ID, err error) {
	err = s.query(func() error {
		if s.rows[room].Stranded {
			ids = append(ids, s.match.ID)
		}
		return nil
	})
	return ids, err
}

func (s fakeService) guarded(row Row, write func()) error {
	return s.query(func() error {
		if s.rows[row.Room].Generation != row.Generation {
			s.met["overtaken writes"]++
			return boards.ErrOvertaken
		}
		write()
		delete(s.claims, row.Room)
		return nil
	})
}

func (s fakeService) Save(_ context.Context, row Row, _ Subject) error {
	return s.guarded(row, func() {
		s.trace("%s saves %+v", s.name, row)
		s.write(row)
	})
}

func (s fakeService) Drop(_ context.Context, row Row) error {
	return s.guarded(row, func() { delete(s.rows, row.Room) })
}

func (s fakeService) Claim(_ context.Context, sweep boards.Sweep) (keys []Key, err error) {
	come := func(at time.Time) bool { return !at.IsZero() && !at.After(sweep.Now) }
	err = s.query(func() error {
		for _, row := range s.sortedRows() {
			behind := row.Revision < s.match.Revision && !s.changed.After(sweep.ChangedBefore)
			free := !later(s.claims[row.Room], row.Due).After(sweep.Now)
			if free && (behind || come(row.Recheck) || come(row.Expires) && row.Recheck.IsZero()) {
				s.claims[row.Room], keys = sweep.Until, append(keys, row.BoardKey)
			}
		}
		return nil
	})
	return keys, err
}

func (s fakeService) Heartbeat(_ context.Context, process string, now time.Time) (lastSeen map[string]time.Time, err error) {
	err = s.query(func() error {
		s.heartbeats[process] = now
		lastSeen = maps.Clone(s.heartbeats)
		return nil
	})
	return lastSeen, err
}

func (s fakeService) Doubt(_ context.Context, changedSince, recheck time.Time) error {
	return s.query(func() error {
		for _, row := range s.sortedRows() {
			if row.Recheck.Before(recheck) && !s.changed.Before(changedSince) {
				row.Shown, row.Revision, row.Recheck = unsure(row.Shown), 0, recheck
				s.write(row)
			}
		}
		return nil
	})
}

func (s fakeService) Retire(_ context.Context, process string) error {
	return s.query(func() error {
		delete(s.heartbeats, process)
		return nil
	})
}
