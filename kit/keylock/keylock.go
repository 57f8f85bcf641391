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

// Lock takes a key's mutex. It fails only if ctx ends while someone else holds that.
func (l *Locks[K]) Lock(ctx context.Context, key K) (unlock func(), err error) {
	mine := make(chan struct{})
	for {
		theirs, taken := l.held.LoadOrStore(key, mine)
		if !taken {
			return func() {
				l.held.Delete(key)
				close(mine)
			}, nil
		}
		select {
		case <-theirs.(chan struct{}):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}
