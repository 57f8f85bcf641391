package game

import (
	"context"
	"time"
)

// Instant is a time on the match clock, in milliseconds. That clock is the
// wall clock less all the time that the bot has been down, so a restart moves
// every deadline without touching a row.
type Instant int64

// Add returns the instant d later.
func (i Instant) Add(d time.Duration) Instant { return i + Instant(d.Milliseconds()) }

// Sub returns the time since an earlier instant.
func (i Instant) Sub(earlier Instant) time.Duration {
	return time.Duration(i-earlier) * time.Millisecond
}

const beatEvery = 4 * time.Second

// pulse is what the service knows of the latest beat, its own or another process's.
type pulse struct {
	at       time.Time
	downtime time.Duration
	// stopped says that this process has since been unable to beat.
	stopped bool
}

// beatReader is a Store that tells of the last beat without making one.
type beatReader interface {
	LastBeat(ctx context.Context) (at time.Time, downtime time.Duration, err error)
}

func (s *Service) beatTolerance() time.Duration { return beatEvery + 2*s.Tick + time.Second }

// downtime includes an outage that is still going on, as the next beat will count it.
func (s *Service) downtime(now time.Time) time.Duration {
	last := s.pulse.Load()
	if gap := now.Sub(last.at); !last.at.IsZero() && gap > s.beatTolerance() && (last.stopped || !s.reachable()) {
		return last.downtime + gap
	}
	return last.downtime
}

func (s *Service) now() Instant {
	wall := s.Now()
	return Instant(wall.Add(-s.downtime(wall)).UnixMilli())
}

// Wall returns when an instant falls if the bot stays up.
func (s *Service) Wall(i Instant) time.Time {
	return time.UnixMilli(int64(i) + s.downtime(s.Now()).Milliseconds())
}

// Begin accounts for the time that the bot was down. Call it before the first move.
func (s *Service) Begin(ctx context.Context) error {
	s.beating.Lock()
	defer s.beating.Unlock()
	return s.beat(ctx)
}

func (s *Service) beat(ctx context.Context) error {
	now, last := s.Now(), *s.pulse.Load()
	downtime, err := s.Store.Beat(ctx, now, s.beatTolerance())
	if last.stopped = true; err == nil {
		last = pulse{at: now, downtime: downtime}
	}
	s.pulse.Store(&last)
	return err
}

// keepPulse beats if that is due, and reports whether the clocks are running.
func (s *Service) keepPulse(ctx context.Context) (running bool, err error) {
	s.beating.Lock()
	defer s.beating.Unlock()
	last := *s.pulse.Load()
	if !s.reachable() {
		return false, s.followOthers(ctx, last)
	}
	if last.stopped || s.Now().Sub(last.at) >= beatEvery {
		err = s.beat(ctx)
	}
	return err == nil, err
}

// followOthers keeps the clock going while players can still reach another process.
func (s *Service) followOthers(ctx context.Context, last pulse) (err error) {
	if store, ok := s.Store.(beatReader); ok {
		var stored pulse
		if stored.at, stored.downtime, err = store.LastBeat(ctx); err == nil {
			last = stored
		}
	}
	last.stopped = true
	s.pulse.Store(&last)
	return err
}

// latest returns the last instant that a match has on record. Processes
// learn of downtime at different moments, and no match may see time go back.
func (m *Match) latest() Instant {
	if len(m.Log) == 0 {
		return m.Started
	}
	return m.Started.Add(m.Log[len(m.Log)-1].At)
}
