package bot

import (
	"context"
	"time"
)

// stopGrace is how long a stop waits for Discord's answers, so that what Discord has done gets stored.
const stopGrace = 4 * time.Second

// withGrace returns a context that ends stopGrace after ctx does.
func withGrace(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })
	return lasting, cancel
}
