package game

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"kickabout/kit/workqueue"
)

const (
	// aiWorkers bounds the AI turns that stand in line for a core, for chat and API each.
	aiWorkers    = 64
	maxQueuedAI  = 20_000
	minThinkTime = 10 * time.Millisecond
	maxAdvisers  = 32
)

// thinkers shares out the cores that the AI may use.
type thinkers struct {
	cores    *semaphore.Weighted
	demand   atomic.Int64 // searches running or in line
	chat     *workqueue.Queue[ID]
	programs *workqueue.Queue[ID] // it has one worker, so people never stand behind many of these
	advisers *semaphore.Weighted
}

func newThinkers(cores int) *thinkers {
	return &thinkers{
		cores: semaphore.NewWeighted(int64(cores)), advisers: semaphore.NewWeighted(maxAdvisers),
		chat: workqueue.New[ID](maxQueuedAI), programs: workqueue.New[ID](maxQueuedAI),
	}
}

// Thinking is how many AI searches are running or in line.
func (s *Service) Thinking() int { return int(s.thinkers.demand.Load()) }

// think runs a search on a free core. The more are in line, the less time each gets.
func (s *Service) think(ctx context.Context, share time.Duration, search func(Budget)) error {
	t := s.thinkers
	t.demand.Add(1)
	defer t.demand.Add(-1)
	if err := t.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	defer t.cores.Release(1)
	demand := s.Thinking()
	search(Budget{
		Time:    max(min(share, share*time.Duration(s.Searches)/time.Duration(demand)), min(minThinkTime, share)),
		Random:  rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		Helpers: min(max(s.Searches-demand, 0), 3),
		Spare:   func() bool { return s.Thinking() <= demand },
	})
	return nil
}

// Advise runs a coach's search under the same bounds as the AI's own.
func (s *Service) Advise(ctx context.Context, search func(Budget)) error {
	if !s.thinkers.advisers.TryAcquire(1) {
		return ErrBusy
	}
	defer s.thinkers.advisers.Release(1)
	return s.think(ctx, s.ThinkTime, search)
}

func (m *Match) waitingAI() Seat { return (m.Waiting() & m.Players.With(AI)).First() }

// doubleTap is the time within which a second press is taken for a slip of the first.
const doubleTap = 400 * time.Millisecond

// pause keeps a pad from coming back to life under the finger that has just left it.
func (m *Match) pause() (wait time.Duration) {
	if paced, ok := m.State.(Paced); ok && !m.hurried() {
		wait = paced.Pause()
	}
	if m.Players.With(Person) != 0 && m.freshTurn() && !m.Simultaneous() {
		wait = max(wait, doubleTap)
	}
	return wait
}

// freshTurn reports that a turn has ended, and that nobody has chosen a move in the next.
func (m *Match) freshTurn() bool {
	return len(m.Log) > 0 && (m.TurnVersion == m.Version || m.Log[len(m.Log)-1].Turn != m.State.Turn())
}

// Slipped reports that a press now would be the second tap of one that has just passed the device to the other player.
func (s *Service) Slipped(m *Match) bool {
	shared := m.Players.Solo() && m.Players.With(AI) == 0
	return !s.Unpaced && shared && m.freshTurn() && len(m.Log) > m.Given && s.now().Sub(m.latest()) < doubleTap
}

// wakeAI queues a pending AI turn. One that a full queue drops comes back through Due.
func (s *Service) wakeAI(m *Match) {
	if m.waitingAI() == Nobody {
		return
	}
	queue, pause := s.thinkers.chat, m.pause()
	if m.Players.With(Person, Guest) == 0 {
		queue = s.thinkers.programs
	}
	if s.Unpaced {
		pause = 0
	}
	queue.Add(m.ID, pause)
}

func (s *Service) runAI(ctx context.Context) {
	var lanes sync.WaitGroup
	lanes.Go(func() {
		s.thinkers.programs.Run(ctx, 1, func(id ID) {
			s.playAI(ctx, id, s.ThinkTime/time.Duration(1+s.thinkers.programs.Len()))
		})
	})
	s.thinkers.chat.Run(ctx, aiWorkers, func(id ID) { s.playAI(ctx, id, s.ThinkTime) })
	lanes.Wait()
}

func (s *Service) playAI(ctx context.Context, id ID, share time.Duration) {
	defer s.survive(id)
	m, err := s.Match(ctx, id)
	if err == nil && m.waitingAI() != Nobody {
		var moves []Move
		seat := m.waitingAI()
		if m.IsRated() { // an anchor must not weaken when programs stand in line
			share = s.ThinkTime
		}
		err = s.think(ctx, max(share, min(minThinkTime, s.ThinkTime)), func(b Budget) {
			moves = m.Rules.Think(m.State, seat, m.Players[seat].Level, b)
		})
		if err == nil {
			_, err = s.change(ctx, id, func(e *edit) error {
				if !e.Waiting().Has(seat) || e.TurnVersion != m.TurnVersion || !e.Simultaneous() && e.Version != m.Version {
					return errUnchanged
				}
				return e.playAll(seat, moves)
			})
		}
	}
	if err != nil && ctx.Err() == nil && !isUnreadable(err) {
		s.Log.Error("the AI's turn will be tried again", "match", id, "error", err)
	}
}
