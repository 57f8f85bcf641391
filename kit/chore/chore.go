// Package chore waits and repeats work until a context ends.
package chore

import (
	"context"
	"time"
)

// Every does the work at once, and again a gap after each time that it returns, until ctx ends.
func Every(ctx context.Context, gap time.Duration, work func()) {
	for ctx.Err() == nil {
		work()
		Sleep(ctx, gap)
	}
}

// Sleep waits until the time has passed or ctx has ended.
func Sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
