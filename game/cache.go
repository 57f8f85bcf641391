package game

import lru "github.com/hashicorp/golang-lru/v2"

// matchCache saves replaying a log for each click. Matches that are over have
// the longest logs and are seldom read again, so few of them are kept.
type matchCache struct{ live, over *lru.Cache[ID, *Match] }

func newMatchCache() matchCache {
	live, _ := lru.New[ID, *Match](2048) // only a size below 1 fails
	over, _ := lru.New[ID, *Match](64)
	return matchCache{live, over}
}

func (c matchCache) get(id ID) (*Match, bool) {
	if m, ok := c.over.Get(id); ok {
		return m, true
	}
	return c.live.Get(id)
}

func (c matchCache) add(m *Match) {
	to, from := c.live, c.over
	if m.Status.Over() {
		to, from = from, to
	}
	to.Add(m.ID, m)
	from.Remove(m.ID)
}

func (c matchCache) remove(id ID) {
	c.live.Remove(id)
	c.over.Remove(id)
}
