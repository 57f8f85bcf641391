package app

import (
	"context"
	"time"

	"kickabout/kit/chore"
)

// every returns a part that does some work at once and again after each gap, and logs its failures.
func (a *App) every(gap time.Duration, failure string, work func(context.Context) error) func(context.Context) {
	return func(ctx context.Context) {
		chore.Every(ctx, gap, func() {
			if err := work(ctx); err != nil && ctx.Err() == nil {
				a.log.Warn(failure, "error", err)
			}
		})
	}
}

func (a *App) removeOlderThan(days int) func(context.Context) error {
	return func(ctx context.Context) error {
		removed, err := a.Store.RemoveEnded(ctx, a.now().AddDate(0, 0, -days))
		if removed > 0 {
			a.log.Info("removed old matches and tournaments", "count", removed, "RETENTION_DAYS", days)
		}
		return err
	}
}
