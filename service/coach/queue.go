package coach

import (
	"context"

	"golang.org/x/sync/semaphore"

	"kickabout/game"
	"kickabout/kit/keylock"
	"kickabout/kit/throttle"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// queueRoom bounds the requests that wait in one queue.
var queueRoom = throttle.Room{Person: 10, Address: 64, All: 80}

// queue runs work in order of arrival. One person's requests enter one at a time, so that they hold up nobody for long.
type queue struct {
	searches *core.Searches
	waiting  *throttle.Slots
	persons  keylock.Locks[string]
	workers  *semaphore.Weighted
}

func newQueue(c *core.Core) *queue {
	workers := max(c.AICores/2, 1)
	return &queue{searches: c.Searches, waiting: throttle.NewSlots(queueRoom), workers: semaphore.NewWeighted(int64(workers))}
}

// enter waits for the asker's earlier requests, and then calls next. A full queue returns game.ErrBusy at once.
func (q *queue) enter(ctx context.Context, who access.Asker, accepted func(), next func() error) error {
	leave := q.waiting.Take(who.Caller())
	if leave == nil {
		return game.ErrBusy
	}
	defer leave()
	accepted()
	unlock, err := q.persons.Lock(ctx, who.Caller().Key())
	if err != nil {
		return err
	}
	defer unlock()
	return next()
}

// do is enter and run, for work that no other request shares.
func (q *queue) do(ctx context.Context, who access.Asker, work func() error) error {
	return q.enter(ctx, who, func() {}, func() error { return q.run(ctx, work) })
}

// run waits for a worker.
func (q *queue) run(ctx context.Context, work func() error) (err error) {
	if err := q.workers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer q.workers.Release(1)
	q.searches.Aside(func() { err = work() })
	return err
}
