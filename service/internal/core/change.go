package core

import (
	"context"
	"errors"
	"slices"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/store"
)

// Edit is a change to one match, with whatever else belongs into its transaction.
type Edit struct {
	*game.Edit
	// Also runs in the transaction before the match is saved, under the locks of the match and its players.
	Also func(*Tx) error
}

// Act is Change for an asker, who must be allowed to see the match. A refusal comes with their view of the match as it stands.
func (c *Core) Act(ctx context.Context, who access.Asker, id game.ID, decide func(*Edit) error) (*access.View, error) {
	var before *game.Match
	m, err := c.Change(ctx, Normalize(id), func(e *Edit) error {
		before = e.Before
		if !who.MaySee(e.Match) {
			return game.ErrNotFound
		}
		return decide(e)
	})
	if errors.Is(err, game.ErrNotFound) {
		return nil, err
	}
	if err == nil {
		c.Storage.Charge(who, before, m)
	}
	return c.View(who, m), explainDamage(who, err)
}

// Change applies decide to a match outside any transaction, and commits the result. With an error it returns the match as it stands.
// It starts from the cached snapshot, and decides again if that turns out to be outdated.
func (c *Core) Change(ctx context.Context, id game.ID, decide func(*Edit) error) (*game.Match, error) {
	unlock, err := c.editing.Lock(ctx, id)
	if err != nil {
		return nil, err
	}
	defer unlock()
	before, cached := c.cache.get(id)
	if !cached {
		before, err = c.Match(ctx, id)
	}
	for err == nil {
		e := &Edit{Edit: before.Edit(c.Clock.Now())}
		refusal := decide(e)
		if refusal == nil {
			if err := c.Commit(ctx, e); err == nil {
				return e.Match, nil
			} else if !errors.Is(err, store.ErrOutdated) {
				return before, err
			}
		}
		before, err = c.Match(ctx, id)
		if err == nil && refusal != nil && before.Revision == e.Before.Revision {
			return before, ignoreUnchanged(refusal)
		}
	}
	return nil, err
}

func ignoreUnchanged(err error) error {
	if errors.Is(err, game.ErrUnchanged) {
		return nil
	}
	return err
}

// Commit stores an edit, or a new match, in one transaction.
func (c *Core) Commit(ctx context.Context, e *Edit) error {
	e.Settle()
	return c.transact(ctx, e.locks(), func(tx *Tx) error {
		if e.Also != nil {
			if err := e.Also(tx); err != nil {
				return err
			}
		}
		return tx.Save(ctx, e.Edit)
	})
}

// locks returns what an edit needs. A plain move needs none, because its revision guards it.
func (e *Edit) locks() (locks []store.Lock) {
	if e.Before != nil && e.Also == nil && e.Status == e.Before.Status && slices.Equal(e.Players, e.Before.Players) {
		return nil
	}
	for _, p := range e.Players {
		if p.User != "" {
			locks = append(locks, store.UserLock(p.User))
		}
	}
	if e.Tournament != "" {
		locks = append(locks, store.SubjectLock(e.Tournament))
	}
	return append(locks, store.SubjectLock(e.ID))
}

// SetWatching adds or removes a room's spectator board.
func (e *Edit) SetWatching(ctx context.Context, room game.Room, language string, watching bool) {
	e.KeepVersion()
	e.Also = func(tx *Tx) (err error) {
		e.Watchers, err = tx.SetWatching(ctx, e.ID, room, language, watching)
		return err
	}
}
