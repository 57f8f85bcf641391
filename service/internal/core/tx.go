package core

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// Tx is a use case's transaction. What it saves is cached and announced after the commit.
type Tx struct {
	*store.Tx
	Now game.Moment

	core  *Core
	saved []*game.Match
}

// Update runs work in one transaction under a lock. Work may run more than once, since a plain move takes no lock and can come between.
func (c *Core) Update(ctx context.Context, lock store.Lock, work func(*Tx) error) error {
	for {
		err := c.transact(ctx, []store.Lock{lock}, work)
		if !errors.Is(err, store.ErrOutdated) || ctx.Err() != nil {
			return c.report(err)
		}
	}
}

func (c *Core) transact(ctx context.Context, locks []store.Lock, work func(*Tx) error) error {
	var last *Tx
	changes, err := c.Store.Update(ctx, locks, func(tx *store.Tx) error {
		last = &Tx{Tx: tx, Now: c.Clock.Now(), core: c}
		return work(last)
	})
	if err != nil {
		return err
	}
	for _, id := range changes.Saved {
		if !slices.ContainsFunc(last.saved, func(m *game.Match) bool { return m.ID == id }) {
			c.cache.remove(id)
		}
	}
	for _, m := range last.saved {
		c.cache.add(m)
	}
	for _, id := range changes.Revoked {
		c.Hub.Alert(id)
	}
	for _, id := range changes.Saved {
		c.Hub.Publish(id)
	}
	return nil
}

// Change applies decide to a match as the transaction has it, and saves the result.
func (tx *Tx) Change(ctx context.Context, id game.ID, decide func(*game.Edit) error) error {
	m, err := tx.core.read(ctx, &tx.Reader, id)
	if err != nil {
		return err
	}
	e := m.Edit(tx.Now)
	if err := decide(e); err != nil {
		return ignoreUnchanged(err)
	}
	return tx.Save(ctx, e)
}

// Save writes an edit. Every ending goes through here, so ratings and a tournament's next matches are written exactly once.
func (tx *Tx) Save(ctx context.Context, e *game.Edit) error {
	e.Settle()
	if err := tx.noteNewcomers(ctx, e); err != nil {
		return err
	}
	if err := tx.recountWatchers(ctx, e); err != nil {
		return err
	}
	if e.Ends() && e.Status == game.Finished {
		if err := tx.recordResult(ctx, e.Match); err != nil {
			return err
		}
	}
	tx.saved = append(tx.saved, e.Match)
	if err := tx.SaveMatch(ctx, e.Before, e.Match); err != nil {
		return err
	}
	if err := tx.notePushes(ctx, e); err != nil || !e.Ends() || e.Tournament == "" {
		return err
	}
	return tx.ReviseCups(ctx, []game.ID{e.Tournament}, func(t *tournament.Tournament) error {
		if !slices.Contains(t.Matches(), e.ID) {
			return game.ErrUnchanged
		}
		t.Record(e.Match)
		return nil
	})
}

// recountWatchers keeps the count right when a player comes to a room that was watching.
func (tx *Tx) recountWatchers(ctx context.Context, e *game.Edit) error {
	if e.Watchers == 0 || slices.Equal(e.Players, e.Before.Players) {
		return nil
	}
	rooms, err := tx.Spectators(ctx, e.ID)
	e.Watchers = len(slices.DeleteFunc(rooms, func(room game.Room) bool { return e.Players.In(room) != 0 }))
	return err
}

// LogAct adds a line to the moderators' log of the asker's community.
func (tx *Tx) LogAct(ctx context.Context, who access.Asker, act store.Act) error {
	act.At, act.Actor = tx.Now.Wall, who.User
	return tx.AddAct(ctx, who.Place.Community, act)
}
