// Package keylock has a mutex for each key. Only those that are held take memory.
package keylock

import (
	"context"
	"sync"
)

// Locks is ready for use as the zero value.
type Locks[K comparable] struct {
	held sync.Map // of K to a channel that closes on release
}

// TryLock takes a key's mutex, or returns nil if someone holds that.
func (l *Locks[K]) TryLock(key K) (unlock func()) {
	released := make(chan struct{})
	if _, taken := l.held.LoadOrStore(key, released); taken {
		return nil
	}
	return func() {
		l.held.Delete(key)
		close(released)
	}
}

// Lock takes a key's mutex. It fails only if ctx ends while someone else holds that.
func (l *Locks[K]) Lock(ctx context.Context, key K) (unlock func(), err error) {
	for {
		if unlock := l.TryLock(key); unlock != nil {
			return unlock, nil
		}
		if released, held := l.held.Load(key); held {
			select {
			case <-released.(chan struct{}):
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
	}
}
