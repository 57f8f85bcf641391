package engine

import "sync/atomic"

// Cache remembers what searches concluded about positions, across turns,
// matches and variants. It is fixed in size and safe for concurrent use. A nil
// Cache remembers nothing.
type Cache struct{ slots []atomic.Uint64 }

// NewCache returns a cache of 2^bits entries, eight bytes each.
func NewCache(bits int) *Cache { return &Cache{make([]atomic.Uint64, 1<<bits)} }

// An entry is the hash with its low 16 bits, which chose the slot, replaced by the score.
const scoreBits = 1<<16 - 1

func (c *Cache) slot(hash uint64) *atomic.Uint64 { return &c.slots[hash&uint64(len(c.slots)-1)] }

func (c *Cache) get(hash uint64) (Score, bool) {
	if c == nil {
		return 0, false
	}
	entry := c.slot(hash).Load()
	return Score(entry), (entry^hash)&^scoreBits == 0
}

func (c *Cache) put(hash uint64, score Score) {
	if c != nil {
		c.slot(hash).Store(hash&^scoreBits | uint64(uint16(score)))
	}
}
