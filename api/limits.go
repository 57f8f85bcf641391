package api

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"kickabout/game"
	"kickabout/kit/throttle"
)

// Rate allows a burst, and then one every so often.
type Rate struct {
	Burst int
	Every time.Duration
}

// Limits bound what one client may ask for.
type Limits struct {
	Seats, AIMoves, Pictures, Replays Rate
	Streams                           int
}

// DefaultLimits are the limits that the manual states.
var DefaultLimits = Limits{
	Seats: Rate{20, 3 * time.Second}, AIMoves: Rate{200, 200 * time.Millisecond},
	Pictures: Rate{50, 100 * time.Millisecond}, Replays: Rate{3, 10 * time.Second}, Streams: 20,
}

// Limits for all clients together.
const (
	maxBody     = 4 << 10
	maxRequests = 128 // being worked on at once; waiting for a client does not count
	maxStreams  = 2000
)

type guard struct {
	seats, aiMoves, pictures, replays *throttle.Keyed[string]
	streams                           *throttle.Slots
	requests                          atomic.Int64
	filming                           sync.Mutex
}

func newGuard(l Limits) *guard {
	bucket := func(r Rate) *throttle.Keyed[string] { return throttle.New[string](r.Every, r.Burst) }
	return &guard{
		seats: bucket(l.Seats), aiMoves: bucket(l.AIMoves), pictures: bucket(l.Pictures), replays: bucket(l.Replays),
		streams: throttle.NewSlots(l.Streams, maxStreams),
	}
}

func tooMany(what string, wait time.Duration) *problem {
	p := newProblem(http.StatusTooManyRequests, "rate-limited", "Too many "+what+". Wait as long as Retry-After says.")
	p.retryAfter = wait
	return p
}

// spending runs work under the client's rate limit. It refunds the attempt if the server was busy or failed.
func spending[T any](ctx context.Context, bucket *throttle.Keyed[string], what string, work func() (T, error)) (result T, err error) {
	refund, wait := bucket.Reserve(askerOf(ctx).Client, time.Now())
	if wait > 0 {
		return result, tooMany(what, wait)
	}
	result, err = work()
	if _, refused := errors.AsType[*game.Refusal](err); errors.Is(err, game.ErrBusy) || err != nil && !refused {
		refund()
	}
	return result, err
}
