// Package workqueue runs work by key. Requests for one key merge, and no two
// workers have the same key at once.
package workqueue

import (
	"container/list"
	"context"
	"sync"
	"time"
)

// backgroundShare is how many workers there are for each one that may do background work.
const backgroundShare = 8

// Queue holds a bounded number of keys.
type Queue[K comparable] struct {
	limit int

	mu                 sync.Mutex
	changed            sync.Cond
	jobs               map[K]*job
	urgent, background list.List // the keys that are due
	busy, busyBehind   int       // workers: all, and those with background work
}

type job struct {
	due     time.Time // zero if no run is asked for
	urgent  bool
	timer   *time.Timer
	place   *list.Element
	running bool
}

// New returns a queue for at most limit keys.
func New[K comparable](limit int) *Queue[K] {
	q := &Queue[K]{limit: limit, jobs: map[K]*job{}}
	q.changed.L = &q.mu
	return q
}

// Len is how many keys are waiting or being worked on.
func (q *Queue[K]) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.jobs)
}

// Add asks for key to be worked on after a delay; the earliest request wins.
// It never blocks: a full queue drops the key, so the caller needs a sweep that finds it again.
func (q *Queue[K]) Add(key K, delay time.Duration) { q.add(key, delay, true) }

// AddBackground is Add for work that must not hold up the rest. It goes last, and gets an eighth of the workers.
func (q *Queue[K]) AddBackground(key K, delay time.Duration) { q.add(key, delay, false) }

func (q *Queue[K]) add(key K, delay time.Duration, urgent bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	j := q.jobs[key]
	if j == nil {
		if len(q.jobs) == q.limit {
			return
		}
		j = &job{}
		q.jobs[key] = j
	}
	if urgent && !j.urgent && j.place != nil {
		q.background.Remove(j.place)
		j.place = nil
	}
	j.urgent = j.urgent || urgent
	if due := time.Now().Add(delay); j.due.IsZero() || due.Before(j.due) {
		j.due = due
	}
	q.schedule(key, j)
}

func (q *Queue[K]) schedule(key K, j *job) {
	if j.timer != nil {
		j.timer.Stop()
	}
	switch wait := time.Until(j.due); {
	case j.running || j.place != nil || q.jobs[key] != j:
	case j.due.IsZero():
		delete(q.jobs, key)
	case wait > 0:
		j.timer = time.AfterFunc(wait, func() {
			q.mu.Lock()
			defer q.mu.Unlock()
			q.schedule(key, j)
		})
	case j.urgent:
		j.place = q.urgent.PushBack(key)
		q.changed.Signal()
	default:
		j.place = q.background.PushBack(key)
		q.changed.Signal()
	}
}

// Run works on keys until ctx ends, and returns when its workers have.
func (q *Queue[K]) Run(ctx context.Context, workers int, work func(K)) {
	q.serve(ctx, workers, max(workers/backgroundShare, 1), work, func() bool { return false })
}

// Drain makes every key due that is not background work, and works until none is due or ctx ends. Call it after Run has returned.
func (q *Queue[K]) Drain(ctx context.Context, workers int, work func(K)) {
	q.mu.Lock()
	for key, j := range q.jobs {
		if j.urgent {
			j.due = time.Now()
			q.schedule(key, j)
		}
	}
	q.mu.Unlock()
	q.serve(ctx, workers, 0, work, func() bool { return q.busy+q.urgent.Len() == 0 })
}

func (q *Queue[K]) serve(ctx context.Context, workers, mostBehind int, work func(K), done func() bool) {
	wakeAll := func() {
		q.mu.Lock()
		defer q.mu.Unlock()
		q.changed.Broadcast()
	}
	defer context.AfterFunc(ctx, wakeAll)()
	var all sync.WaitGroup
	for range workers {
		all.Go(func() {
			defer wakeAll()
			q.mu.Lock()
			defer q.mu.Unlock()
			for ctx.Err() == nil && !done() {
				switch {
				case q.urgent.Len() > 0:
					q.runFirst(&q.urgent, work)
				case q.background.Len() > 0 && q.busyBehind < mostBehind:
					q.busyBehind++
					q.runFirst(&q.background, work)
					q.busyBehind--
					q.changed.Signal()
				default:
					q.changed.Wait()
				}
			}
		})
	}
	all.Wait()
}

// runFirst is called with the mutex held, and releases it during the work.
func (q *Queue[K]) runFirst(line *list.List, work func(K)) {
	key := line.Remove(line.Front()).(K)
	j := q.jobs[key]
	*j = job{running: true}
	q.busy++
	q.mu.Unlock()
	work(key)
	q.mu.Lock()
	q.busy--
	j.running = false
	q.schedule(key, j)
}
