package core

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"kickabout/game"
	"kickabout/store"
)

const beatEvery = 4 * time.Second

// MatchClock tells the time that deadlines are on. It stands still while no process that players can reach stores heartbeats.
type MatchClock struct {
	// Reachable reports whether players can reach this process. Set it before the service is used.
	Reachable func() bool

	store     *store.Store
	wall      func() time.Time
	tolerance time.Duration // the longest gap between beats that is no downtime
	beating   sync.Mutex
	last      atomic.Pointer[beat]
}

// beat is the latest that this process knows of, its own or another's.
type beat struct {
	at       time.Time
	downtime time.Duration
	// stopped says that this process has since been unable to beat.
	stopped bool
}

// leastStep is the smallest change of the wall clock that is told from drift.
const leastStep = time.Second

// stepBy returns how far the wall clock has been set forward or back since the beat, which is no time of any player's.
func (b beat) stepBy(wall time.Time) time.Duration {
	passed := max(wall.Sub(b.at), 0) // on the monotonic clock
	step := wall.Round(0).Sub(b.at.Round(0)) - passed
	if b.at.IsZero() || step.Abs() < leastStep {
		return 0
	}
	return step
}

func newMatchClock(c Config) *MatchClock {
	clock := &MatchClock{Reachable: func() bool { return true }, store: c.Store, wall: c.Now, tolerance: beatEvery + 2*c.Tick + time.Second}
	clock.last.Store(&beat{})
	return clock
}

// Now counts an outage that is still going on as downtime, as the next beat will.
func (c *MatchClock) Now() game.Moment {
	wall, last := c.wall(), c.last.Load()
	downtime := last.downtime + last.stepBy(wall)
	if gap := wall.Sub(last.at); !last.at.IsZero() && gap > c.tolerance && (last.stopped || !c.Reachable()) {
		downtime += gap
	}
	return game.Moment{Instant: game.Instant(wall.UnixMilli() - downtime.Milliseconds()), Wall: wall}
}

// Begin accounts for the time that the bot was down.
func (c *MatchClock) Begin(ctx context.Context) error {
	c.beating.Lock()
	defer c.beating.Unlock()
	return c.beat(ctx)
}

// KeepRunning beats if that is due, and reports whether this process may act on deadlines.
func (c *MatchClock) KeepRunning(ctx context.Context) (running bool, err error) {
	c.beating.Lock()
	defer c.beating.Unlock()
	last := *c.last.Load()
	if !c.Reachable() { // the clock goes on while players can reach another process
		at, downtime, err := c.store.LastBeat(ctx)
		c.note(beat{at, downtime, true}, err)
		return false, err
	}
	if now := c.wall(); last.stopped || now.Sub(last.at) >= beatEvery || last.stepBy(now) != 0 {
		err = c.beat(ctx)
	}
	return err == nil, err
}

func (c *MatchClock) beat(ctx context.Context) error {
	now, last := c.wall(), c.last.Load()
	record := c.store.Beat // which takes a stored beat in the future for that of a process whose clock is ahead
	if last.at.IsZero() || last.stepBy(now) < 0 {
		record = c.store.BeatAfresh
	}
	downtime, err := record(ctx, now, c.tolerance)
	c.note(beat{now, downtime, false}, err)
	return err
}

// note keeps a beat or, if the store has failed, marks the last one as stopped.
func (c *MatchClock) note(latest beat, failure error) {
	if failure != nil {
		latest = *c.last.Load()
		latest.stopped = true
	}
	c.last.Store(&latest)
}
