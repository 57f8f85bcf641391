package core

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"kickabout/game"
)

const (
	// MinThinkTime is the least that a search gets, however many are waiting.
	MinThinkTime = 10 * time.Millisecond
	maxHeavyJobs = 32
)

// Searches shares out the cores that the AI and the coach may use.
type Searches struct {
	cores     int
	free      *semaphore.Weighted
	heavyJobs *semaphore.Weighted
	demand    atomic.Int64
}

func newSearches(c Config) *Searches {
	return &Searches{cores: c.AICores, free: semaphore.NewWeighted(int64(c.AICores)), heavyJobs: semaphore.NewWeighted(maxHeavyJobs)}
}

// Demand is how many searches are running or waiting.
func (s *Searches) Demand() int { return int(s.demand.Load()) }

// Think runs a search on a free core, for at most share. The more are waiting, the less time each gets.
func (s *Searches) Think(ctx context.Context, share time.Duration, search func(game.Budget)) error {
	s.demand.Add(1)
	defer s.demand.Add(-1)
	if err := s.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.free.Release(1)
	demand := s.Demand()
	search(game.Budget{
		Time:    min(share, max(share*time.Duration(s.cores)/time.Duration(demand), MinThinkTime)),
		Random:  rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Helpers: min(max(s.cores-demand, 0), 3),
		Spare:   func() bool { return s.Demand() <= demand },
	})
	return nil
}

// Heavy runs work of a fixed size, such as a review, on one of the same cores. If too much is waiting, it returns game.ErrBusy.
func (s *Searches) Heavy(ctx context.Context, work func()) error {
	if !s.heavyJobs.TryAcquire(1) {
		return game.ErrBusy
	}
	defer s.heavyJobs.Release(1)
	return s.Think(ctx, 0, func(game.Budget) { work() })
}
