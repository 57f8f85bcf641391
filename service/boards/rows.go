package boards

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/store"
)

// Of returns a subject's boards.
func (t Boards) Of(ctx context.Context, id game.ID) ([]Board, error) {
	return t.core.Store.Boards(ctx, id)
}

// StrandedIn returns the subjects whose boards in a room could not be drawn.
func (t Boards) StrandedIn(ctx context.Context, room game.Room) ([]game.ID, error) {
	return t.core.Store.StrandedIn(ctx, room)
}

func (t Boards) update(ctx context.Context, change func(*store.Tx) error) error {
	_, err := t.core.Store.Update(ctx, nil, change)
	return err
}

func unlessOvertaken(unchanged bool, err error) error {
	if err == nil && !unchanged {
		return ErrOvertaken
	}
	return err
}

// Save stores what has been done for a board of a subject, unless it is overtaken. A time-up that waits for it goes on at once.
func (t Boards) Save(ctx context.Context, b Board, of Subject) error {
	return t.update(ctx, func(tx *store.Tx) error {
		if m := of.Match; m != nil && m.Overdue != 0 && b.Revision >= m.Overdue {
			if err := tx.MakeDue(ctx, m.Match); err != nil {
				return err
			}
		}
		return unlessOvertaken(tx.SaveBoard(ctx, b))
	})
}

// Drop forgets a board that is done with, unless it is overtaken.
func (t Boards) Drop(ctx context.Context, b Board) error {
	return t.update(ctx, func(tx *store.Tx) error { return unlessOvertaken(tx.DropBoard(ctx, b)) })
}

// Sweep says which boards a process takes over: those behind a change made before ChangedBefore, and those whose time has come.
type Sweep struct {
	Now, ChangedBefore time.Time
	// Until is how long the other processes leave them alone.
	Until time.Time
	Limit int
}

// Claim returns the boards that a sweep has found.
func (t Boards) Claim(ctx context.Context, s Sweep) (claimed []Key, err error) {
	found, err := t.core.Store.LaggingBoards(ctx, s.Now, s.ChangedBefore, s.Limit)
	if len(found) == 0 {
		return nil, err
	}
	err = t.update(ctx, func(tx *store.Tx) error {
		claimed = nil
		for _, key := range found {
			mine, err := tx.ClaimBoard(ctx, key, s.Now, s.Until)
			if err != nil {
				return err
			}
			if mine {
				claimed = append(claimed, key)
			}
		}
		return nil
	})
	return claimed, err
}

// Heartbeat records that a process which draws boards is alive, and returns when each such process last was.
func (t Boards) Heartbeat(ctx context.Context, process string, now time.Time) (lastSeen map[string]time.Time, err error) {
	err = t.update(ctx, func(tx *store.Tx) (err error) {
		lastSeen, err = tx.Heartbeat(ctx, process, now)
		return err
	})
	return lastSeen, err
}

// Retire forgets a process, once no request of its can still arrive.
func (t Boards) Retire(ctx context.Context, process string) error {
	return t.update(ctx, func(tx *store.Tx) error { return tx.DropHeartbeat(ctx, process) })
}

// Doubt has the boards of all that has changed since a time drawn at once, and again at recheck.
func (t Boards) Doubt(ctx context.Context, changedSince, recheck time.Time) error {
	return t.update(ctx, func(tx *store.Tx) error { return tx.DoubtBoards(ctx, changedSince, recheck) })
}
