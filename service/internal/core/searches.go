package core

import (
	"context"
	"math/rand/v2"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"kickabout/game"
)

// MinThinkTime is the least that a search gets, however many are waiting.
const MinThinkTime = 10 * time.Millisecond

// Searches shares out the AI's cores. Its turns wait only for each other, never for the coach.
type Searches struct {
	cores int
	free  *semaphore.Weighted
	// turns counts the AI's that are running or waiting, and aside the other work that is running.
	turns, aside atomic.Int64
}

func newSearches(c Config) *Searches {
	return &Searches{cores: c.AICores, free: semaphore.NewWeighted(int64(c.AICores))}
}

// Demand is how many cores the AI's turns and the other work could use now.
func (s *Searches) Demand() int { return int(s.turns.Load() + s.aside.Load()) }

// Think runs an AI's turn on a free core, for at most share. The more turns are waiting, the less time each gets.
func (s *Searches) Think(ctx context.Context, share time.Duration, search func(game.Budget)) error {
	s.turns.Add(1)
	defer s.turns.Add(-1)
	if err := s.free.Acquire(ctx, 1); err != nil {
		return err
	}
	defer s.free.Release(1)
	demand := s.Demand()
	search(game.Budget{
		Time:    min(share, max(share*time.Duration(s.cores)/time.Duration(s.turns.Load()), MinThinkTime)),
		Random:  rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Helpers: min(max(s.cores-demand, 0), 3),
		Spare:   func() bool { return s.Demand() <= demand },
	})
	return nil
}

// Aside runs other work, so that the AI's helper threads leave it a core.
func (s *Searches) Aside(work func()) {
	s.aside.Add(1)
	defer s.aside.Add(-1)
	work()
}

// longestPause lets other work get on, slowly, on a server whose AI never rests.
const longestPause = 200 * time.Millisecond

// GiveWay pauses other work while the AI's turns have all cores.
func (s *Searches) GiveWay(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestPause)
	defer cancel()
	if s.free.Acquire(ctx, 1) == nil {
		s.free.Release(1)
	}
}
