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

// Limits bound what one caller may ask for.
type Limits struct {
	Seats, AIMoves, Pictures, Replays, Analyses throttle.Limit
	Streams                                     throttle.Room
}

// DefaultLimits are the limits that the manual states.
var DefaultLimits = Limits{
	Seats: throttle.PerPerson(20, 3*time.Second), AIMoves: throttle.PerPerson(200, 200*time.Millisecond),
	Pictures: throttle.PerPerson(50, 100*time.Millisecond), Replays: throttle.PerPerson(3, 10*time.Second),
	Analyses: throttle.PerPerson(10, 2*time.Second), Streams: throttle.Room{Person: 20, Address: 400, All: 4000},
}

// Limits for all callers together.
const (
	maxBody     = 4 << 10
	maxRequests = 128 // being worked on at once; waiting for a client or the coach does not count
)

type guard struct {
	seats, aiMoves, pictures, replays, analyses *throttle.Throttle
	streams                                     *throttle.Slots
	requests                                    atomic.Int64
	filming                                     sync.Mutex
}

func newGuard(l Limits) *guard {
	return &guard{
		seats: throttle.New(l.Seats), aiMoves: throttle.New(l.AIMoves),
		pictures: throttle.New(l.Pictures), replays: throttle.New(l.Replays), analyses: throttle.New(l.Analyses),
		streams: throttle.NewSlots(l.Streams),
	}
}

func tooMany(what string, wait time.Duration) *problem {
	p := newProblem(http.StatusTooManyRequests, "rate-limited", "Too many "+what+". Wait as long as Retry-After says.")
	p.retryAfter = wait
	return p
}

// spending runs work under the caller's rate limit. It refunds the attempt if the server was busy or failed.
func spending[T any](ctx context.Context, bucket *throttle.Throttle, what string, work func() (T, error)) (result T, err error) {
	refund, wait := bucket.Reserve(askerOf(ctx).Caller(), time.Now())
	if wait > 0 {
		return result, tooMany(what, wait)
	}
	result, err = work()
	if _, refused := errors.AsType[*game.Refusal](err); errors.Is(err, game.ErrBusy) || err != nil && !refused {
		refund()
	}
	return result, err
}
