package clock

import (
	"context"
	"sync"
	"time"

	"kickabout/game"
	"kickabout/service/internal/core"
)

const (
	// aiWorkers bounds the AI turns against people that wait for a core.
	aiWorkers   = 64
	maxQueuedAI = 20_000
)

// Searches is how many cores the AI and the coach could use now.
func (t *Clock) Searches() int { return t.core.Searches.Demand() }

// wakeAI queues a pending AI turn. If a full queue drops it, the match's Due brings it back.
func (t *Clock) wakeAI(m *game.Match) {
	if m.WaitingAI() == game.Nobody {
		return
	}
	queue, pause := t.forPeople, m.Pause()
	if m.Players.With(game.Person, game.Guest) == 0 {
		queue = t.forPrograms
	}
	if t.core.NoPauses {
		pause = 0
	}
	queue.Add(m.ID, pause)
}

func (t *Clock) runAI(ctx context.Context) {
	play := func(id game.ID) { t.attempt(ctx, id, "the AI's turn will be tried again", t.playAI) }
	var queues sync.WaitGroup
	queues.Go(func() { t.forPrograms.Run(ctx, 1, play) })
	t.forPeople.Run(ctx, aiWorkers, play)
	queues.Wait()
}

func (t *Clock) playAI(ctx context.Context, id game.ID) error {
	m, err := t.core.Match(ctx, id)
	if err != nil || m.WaitingAI() == game.Nobody {
		return err
	}
	var moves []game.Move
	seat := m.WaitingAI()
	think := func(b game.Budget) { moves = m.Rules.Think(m.State, seat, m.Players[seat].Level, b) }
	if err := t.core.Searches.Think(ctx, t.thinkTime(m), think); err != nil {
		return err
	}
	_, err = t.core.Change(ctx, id, func(e *core.Edit) error { return e.PlayAI(m, seat, moves) })
	return err
}

// thinkTime is shared among programs' unrated matches. A level on the ladder must not weaken when many wait.
func (t *Clock) thinkTime(m *game.Match) time.Duration {
	whole := t.core.ThinkTime
	if m.IsRated() || m.Players.With(game.Person, game.Guest) != 0 {
		return whole
	}
	return max(whole/time.Duration(1+t.forPrograms.Len()), min(core.MinThinkTime, whole))
}
