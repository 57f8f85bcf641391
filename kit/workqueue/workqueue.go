// Package workqueue runs work by key. Requests for one key merge, and no two
// workers have the same key at once.
package workqueue

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// Queue holds a bounded number of keys.
type Queue[K comparable] struct {
	mu    sync.Mutex
	jobs  map[K]*job
	ready chan K
}

type job struct {
	due     time.Time // zero if no run is asked for
	timer   *time.Timer
	started bool // it is with the workers
}

// New returns a queue for at most limit keys.
func New[K comparable](limit int) *Queue[K] {
	return &Queue[K]{jobs: map[K]*job{}, ready: make(chan K, limit)}
}

// Len is how many keys are waiting or being worked on.
func (q *Queue[K]) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs)
}

// Add asks for key to be worked on after a delay; the earliest request wins.
// It never blocks: a full queue drops the key, so the caller needs a sweep that finds it again.
func (q *Queue[K]) Add(key K, delay time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	j := q.jobs[key]
	if j == nil {
		if len(q.jobs) == cap(q.ready) {
			return
		}
		j = &job{}
		q.jobs[key] = j
	}
	if due := time.Now().Add(delay); j.due.IsZero() || due.Before(j.due) {
		j.due = due
		q.schedule(key, j)
	}
}

func (q *Queue[K]) schedule(key K, j *job) {
	if j.timer != nil {
		j.timer.Stop()
	}
	switch wait := time.Until(j.due); {
	case j.started || q.jobs[key] != j:
	case j.due.IsZero():
		delete(q.jobs, key)
	case wait <= 0:
		j.started = true
		q.ready <- key
	default:
		j.timer = time.AfterFunc(wait, func() {
			q.mu.Lock()
			defer q.mu.Unlock()
			q.schedule(key, j)
		})
	}
}

// Run works on keys until ctx ends, and returns when its workers have.
func (q *Queue[K]) Run(ctx context.Context, workers int, work func(K)) {
	var all sync.WaitGroup
	for range workers {
		all.Go(func() {
			for ctx.Err() == nil {
				select {
				case <-ctx.Done():
				case key := <-q.ready:
					q.run(key, work)
				}
			}
		})
	}
	all.Wait()
}

// Drain works once on each key that is left, whenever it is due, until ctx ends. Call it after Run has returned.
func (q *Queue[K]) Drain(ctx context.Context, workers int, work func(K)) {
	q.mu.Lock()
	left := slices.Collect(maps.Keys(q.jobs))
	q.mu.Unlock()
	var all errgroup.Group
	all.SetLimit(workers)
	for i := 0; i < len(left) && ctx.Err() == nil; i++ {
		all.Go(func() error {
			work(left[i])
			return nil
		})
	}
	_ = all.Wait() // none fails
}

func (q *Queue[K]) run(key K, work func(K)) {
	q.mu.Lock()
	j := q.jobs[key]
	j.due = time.Time{}
	q.mu.Unlock()
	work(key)
	q.mu.Lock()
	defer q.mu.Unlock()
	j.started = false
	q.schedule(key, j)
}
