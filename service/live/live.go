// Package live tells the front ends that a match or a tournament has changed, in this process or in another.
// It passes on only the ID. Each listener reads its own view, so nothing queues up behind a slow one.
package live

import (
	"context"
	"sync"
	"sync/atomic"

	"kickabout/game"
	"kickabout/store"
)

// Change is the news of one commit.
type Change struct {
	ID game.ID
	// Relayed says that it came through the database, which also echoes this process's own.
	Relayed bool
	// Missed says that notifications may have been lost, so anything may have changed. The ID is empty then.
	Missed bool
}

// Hub passes changes on.
type Hub struct {
	store *store.Store

	mu        sync.RWMutex
	listeners []func(Change)
	bells     map[game.ID]map[*Bell]bool
}

// New returns a hub.
func New(db *store.Store) *Hub { return &Hub{store: db, bells: map[game.ID]map[*Bell]bool{}} }

// Publish tells this process's followers of a commit that it has made.
func (h *Hub) Publish(id game.ID) { h.publish(Change{ID: id}) }

// Run relays other processes' changes until ctx ends. Whenever some may have been lost, it rings every bell.
func (h *Hub) Run(ctx context.Context) {
	h.store.Listen(ctx, func(id game.ID) {
		if id == store.Anything {
			h.publish(Change{Relayed: true, Missed: true})
		} else {
			h.publish(Change{ID: id, Relayed: true})
		}
	})
}

// Alert tells this process's followers to read the database again, after a write that changes no match.
func (h *Hub) Alert(id game.ID) { h.publish(Change{ID: id, Relayed: true}) }

// OnChange adds a listener for all changes. It must not block.
func (h *Hub) OnChange(listener func(Change)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners = append(h.listeners, listener)
}

// Bell rings after changes to one thing. Rings that nobody has taken yet merge into one.
type Bell struct {
	Rings   chan struct{}
	relayed atomic.Bool
}

// Relayed reports whether a change since the last call is known only to the database.
func (b *Bell) Relayed() bool { return b.relayed.Swap(false) }

// Follow returns a bell that works until ctx ends.
func (h *Hub) Follow(ctx context.Context, id game.ID) *Bell {
	bell := &Bell{Rings: make(chan struct{}, 1)}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.bells[id] == nil {
		h.bells[id] = map[*Bell]bool{}
	}
	h.bells[id][bell] = true
	context.AfterFunc(ctx, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		delete(h.bells[id], bell)
		if len(h.bells[id]) == 0 {
			delete(h.bells, id)
		}
	})
	return bell
}

func (h *Hub) publish(c Change) {
	h.mu.RLock()
	defer h.mu.RUnlock()
	for _, listener := range h.listeners {
		listener(c)
	}
	if !c.Missed {
		ring(h.bells[c.ID], c.Relayed)
		return
	}
	for _, bells := range h.bells {
		ring(bells, c.Relayed)
	}
}

func ring(bells map[*Bell]bool, relayed bool) {
	for bell := range bells {
		if relayed {
			bell.relayed.Store(true)
		}
		select {
		case bell.Rings <- struct{}{}:
		default:
		}
	}
}
