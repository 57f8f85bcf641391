// Package live tells the front ends that a match or a tournament has changed, in this process or in another.
// It says no more than that: each listener reads its own view, so nothing queues up behind a slow one.
package live

import (
	"context"
	"sync"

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
	bells     map[game.ID]map[chan struct{}]bool
}

// New returns a hub for a service that is not in use yet.
func New(service *game.Service) *Hub {
	h := &Hub{store: service.Store, bells: map[game.ID]map[chan struct{}]bool{}}
	service.OnChange(h.Announce)
	return h
}

// Run relays other processes' changes until ctx ends. Some may be missed, so listeners also look now and then.
func (h *Hub) Run(ctx context.Context) {
	h.store.Listen(ctx, func(id game.ID) { h.publish(Change{id, true}) })
}

// Announce tells this process of a change.
func (h *Hub) Announce(id game.ID) { h.publish(Change{ID: id}) }

// OnChange adds a listener for all changes. It must not block.
func (h *Hub) OnChange(listener func(Change)) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.listeners = append(h.listeners, listener)
}

// Follow returns a bell that rings after changes to one thing, until ctx ends. Rings merge.
func (h *Hub) Follow(ctx context.Context, id game.ID) <-chan struct{} {
	bell := make(chan struct{}, 1)
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.bells[id] == nil {
		h.bells[id] = map[chan struct{}]bool{}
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
		select {
		case bell <- struct{}{}:
		default:
		}
	}
}
