package app

import (
	"context"
	"time"
)

// every returns a part that does a chore at once, and again after each gap.
func (a *App) every(gap time.Duration, failure string, chore func(context.Context) error) func(context.Context) {
	return func(ctx context.Context) {
		for ctx.Err() == nil {
			if err := chore(ctx); err != nil && ctx.Err() == nil {
				a.log.Warn(failure, "error", err)
			}
			select {
			case <-ctx.Done():
			case <-time.After(gap):
			}
		}
	}
}

func (a *App) removeOlderThan(days int) func(context.Context) error {
	return func(ctx context.Context) error {
		removed, err := a.Store.RemoveEnded(ctx, a.Service.Now().AddDate(0, 0, -days))
		if removed > 0 {
			a.log.Info("removed old matches and tournaments", "count", removed, "RETENTION_DAYS", days)
		}
		return err
	}
}
