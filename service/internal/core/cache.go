package core

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/game"
)

// matchCache saves replaying a log for each click. Matches that are over have
// the longest logs and are seldom read again, so few of them are kept.
type matchCache struct {
	adding     sync.Mutex
	live, over *lru.Cache[game.ID, *game.Match]
}

func newMatchCache() *matchCache {
	live, _ := lru.New[game.ID, *game.Match](2048) // only a size below 1 fails
	over, _ := lru.New[game.ID, *game.Match](64)
	return &matchCache{live: live, over: over}
}

func (c *matchCache) get(id game.ID) (*game.Match, bool) {
	if m, ok := c.over.Get(id); ok {
		return m, true
	}
	return c.live.Get(id)
}

// add keeps the newer revision, since a slow read can end after a later commit.
func (c *matchCache) add(m *game.Match) {
	c.adding.Lock()
	defer c.adding.Unlock()
	if known, ok := c.get(m.ID); ok && known.Revision > m.Revision {
		return
	}
	to, from := c.live, c.over
	if m.Status.Over() {
		to, from = from, to
	}
	to.Add(m.ID, m)
	from.Remove(m.ID)
}

func (c *matchCache) remove(id game.ID) {
	c.live.Remove(id)
	c.over.Remove(id)
}
