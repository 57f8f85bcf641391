package board

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"
)

// scheduler runs tasks one at a time, on a clock of its own. With the same seed everything happens in the same order.
type scheduler struct {
	*rand.Rand
	now    time.Time
	events []event // the next one is last
	trace  func(format string, args ...any)
}

type event struct {
	at time.Time
	do func()
}

func (s *scheduler) after(delay time.Duration, do func()) {
	at := s.now.Add(max(delay, 0))
	i, _ := slices.BinarySearchFunc(s.events, at, func(e event, at time.Time) int { return at.Compare(e.at) })
	s.events = slices.Insert(s.events, i, event{at, do})
}

func (s *scheduler) runUntil(end time.Time, stop func() bool) {
	for len(s.events) > 0 && s.events[len(s.events)-1].at.Before(end) && !stop() {
		next := s.events[len(s.events)-1]
		s.events, s.now = s.events[:len(s.events)-1], next.at
		next.do()
	}
}

func (s *scheduler) upTo(most time.Duration) time.Duration {
	return time.Duration(s.Int64N(int64(most)))
}
func (s *scheduler) oneIn(n int) bool { return s.IntN(n) == 0 }

// tasks are the goroutines of one process.
type tasks struct {
	*scheduler
	dead  bool
	stops []func()
	yield func(time.Duration) bool
}

// killed unwinds the tasks of a process that has died.
type killed struct{}

func (t *tasks) spawn(work func()) {
	if t.dead {
		return
	}
	next, stop := iter.Pull(func(yield func(time.Duration) bool) {
		defer func() {
			if cause := recover(); cause != nil && cause != (killed{}) {
				panic(fmt.Sprint(cause, "\n", string(debug.Stack())))
			}
		}()
		t.yield = yield
		work()
	})
	t.stops = append(t.stops, stop)
	var resume func()
	resume = func() {
		if delay, running := next(); running {
			t.after(delay, resume)
		}
	}
	t.after(0, resume)
}

// sleep lets everything else go on for a while.
func (t *tasks) sleep(length time.Duration) {
	yield := t.yield
	if t.dead || !yield(length) {
		panic(killed{})
	}
	t.yield = yield
}

func (t *tasks) kill() {
	t.dead = true
	for _, stop := range t.stops {
		stop()
	}
}

// simulatedQueue has the contract of a workqueue.Queue, with any number of workers.
type simulatedQueue struct {
	queue
	*tasks
	work    func(Key)
	due     map[Key]time.Time
	running map[Key]bool
}

func (q *simulatedQueue) AddBackground(key Key, delay time.Duration) { q.Add(key, delay) }

func (q *simulatedQueue) Add(key Key, delay time.Duration) {
	if due, asked := q.due[key]; !asked || q.now.Add(delay).Before(due) {
		q.due[key] = q.now.Add(delay)
		q.after(delay+q.upTo(5*time.Millisecond), func() { q.start(key) })
	}
}

func (q *simulatedQueue) start(key Key) {
	if due, asked := q.due[key]; !asked || due.After(q.now) || q.running[key] {
		return
	}
	delete(q.due, key)
	q.running[key] = true
	q.spawn(func() {
		q.work(key)
		q.running[key] = false
		q.start(key)
	})
}
