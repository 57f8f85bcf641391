package core

import (
	"context"
	"fmt"
	"time"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/store"
)

// loadTimeout bounds a read that its first caller has given up.
const loadTimeout = 15 * time.Second

// Match returns the latest snapshot of a match, secrets and all.
func (c *Core) Match(ctx context.Context, id game.ID) (*game.Match, error) {
	revision, err := c.Store.Revision(ctx, id)
	if err != nil {
		return nil, err
	}
	if m, ok := c.cache.get(id); ok && m.Revision == revision {
		return m, nil
	}
	// Readers of one revision share a copy, however long the match. The key keeps later ones from getting an older copy.
	load := c.loads.DoChan(fmt.Sprint(id, " ", revision), func() (any, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), loadTimeout)
		defer cancel()
		c.cache.remove(id) // after a restore the stored revision can be the older one
		m, err := c.read(ctx, &c.Store.Reader, id)
		if err == nil {
			c.cache.add(m)
		}
		return m, err
	})
	select {
	case loaded := <-load:
		return loaded.Val.(*game.Match), loaded.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Peek returns the snapshot that this process last saw, if it still has one. It does not ask the store.
func (c *Core) Peek(id game.ID) (*game.Match, bool) { return c.cache.get(id) }

func (c *Core) read(ctx context.Context, from *store.Reader, id game.ID) (*game.Match, error) {
	m, err := from.Match(ctx, id)
	if err != nil {
		return nil, c.report(err)
	}
	if damage := m.Revive(c.Library); damage != nil {
		return nil, c.report(&store.Unreadable{Remains: m, Cause: damage.Error()})
	}
	return m, nil
}

// Find returns a match that the asker may see. Any other is as missing as one that never was.
func (c *Core) Find(ctx context.Context, who access.Asker, id game.ID) (*game.Match, error) {
	m, err := c.Match(ctx, Normalize(id))
	if err == nil && !who.MaySee(m) {
		return nil, game.ErrNotFound
	}
	return m, explainDamage(who, err)
}

// Get is Find for a view.
func (c *Core) Get(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	m, err := c.Find(ctx, who, id)
	return c.View(who, m), err
}

// Ended is Get for a match that is over.
func (c *Core) Ended(ctx context.Context, who access.Asker, id game.ID) (*access.View, error) {
	v, err := c.Get(ctx, who, id)
	if err == nil && !v.Status.Over() {
		return nil, game.ErrNotOver
	}
	return v, err
}

// Normalize forgives the case and spacing of a typed ID.
func Normalize(id game.ID) game.ID { return game.ID(game.NormalizeName(string(id))) }

// View returns a match as the asker may have it now, or nil for no match.
func (c *Core) View(who access.Asker, m *game.Match) *access.View {
	if m == nil {
		return nil
	}
	return who.View(m, c.Clock.Now())
}

// Tournament returns a tournament as it is stored.
func (c *Core) Tournament(ctx context.Context, id game.ID) (*tournament.Tournament, error) {
	t, err := c.Store.Tournament(ctx, id)
	return t, c.report(err)
}
