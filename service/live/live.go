// Package live tells the front ends that a match or a tournament has changed, in this process or in another.
// It says no more than that: each listener reads its own view, so nothing queues up behind a slow one.
package live

import (
	"context"
	"sync"
	"sync/atomic"

	"kickabout/game"
)

// Change is the news of one commit.
type Change struct {
	ID game.ID
	// Relayed says that it came through the database, which also echoes this process's own.
	Relayed bool
}

// Hub passes changes on.
type Hub struct {
	store game.Store

	mu        sync.RWMutex
	listeners []func(Change)
	bells     map[game.ID]map[*Bell]bool
}

// New returns a hub for a service that is not in use yet.
func New(service *game.Service) *Hub {
	h := &Hub{store: service.Store, bells: map[game.ID]map[*Bell]bool{}}
	service.OnChange(func(id game.ID) { h.publish(Change{ID: id}) })
	return h
}

// Run relays other processes' changes until ctx ends. Some may be missed, so listeners also look now and then.
func (h *Hub) Run(ctx context.Context) {
	h.store.Listen(ctx, func(id game.ID) { h.publish(Change{id, true}) })
}

// Alert tells this process of a change that the service knows nothing of.
func (h *Hub) Alert(id game.ID) { h.publish(Change{id, true}) }

// OnChange adds a listener for all changes. It must not block.
func (h *Hub) OnChange(listener func(Change)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners = append(h.listeners, listener)
}

// Bell rings after changes to one thing. Rings merge.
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
		if delete(h.bells[id], bell); len(h.bells[id]) == 0 {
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
	for bell := range h.bells[c.ID] {
		if c.Relayed {
			bell.relayed.Store(true)
		}
		select {
		case bell.Rings <- struct{}{}:
		default:
		}
	}
}
