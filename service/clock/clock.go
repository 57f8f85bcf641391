// Package clock acts when time has passed and nobody asks: it keeps deadlines, pairs seeks and plays the AI's turns.
package clock

import (
	"cmp"
	"context"
	"sync"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/kit/chore"
	"kickabout/kit/workqueue"
	"kickabout/service/internal/core"
	"kickabout/service/live"
	"kickabout/store"
)

const claimBatch = 64

// Clock runs in every process. Each claims what is due for game.Lease, so another takes over if it dies.
type Clock struct {
	core *core.Core
	// The AI's turns wait in two queues, so that people never stand behind many programs.
	forPeople, forPrograms *workqueue.Queue[game.ID]
	// hears is nil if every process hears every community.
	hears func(ctx context.Context, community string) (bool, error)
}

// New returns a clock that waits for Run.
func New(c *core.Core) *Clock {
	t := &Clock{core: c, forPeople: workqueue.New[game.ID](maxQueuedAI), forPrograms: workqueue.New[game.ID](maxQueuedAI)}
	c.Hub.OnChange(func(change live.Change) {
		if m, known := c.Peek(change.ID); known && !change.Relayed {
			t.wakeAI(m)
		}
	})
	return t
}

// PauseUnless stops the clocks whenever players cannot reach this process. Call it before Run.
func (t *Clock) PauseUnless(reachable func() bool) { t.core.Clock.Reachable = reachable }

// HoldUnless keeps a turn from running out while nobody hears the clicks from its player's community. Call it before Run.
func (t *Clock) HoldUnless(hears func(ctx context.Context, community string) (bool, error)) {
	t.hears = hears
}

// Begin accounts for the time that the bot was down. Call it before the first move.
func (t *Clock) Begin(ctx context.Context) error { return t.core.Clock.Begin(ctx) }

// Run keeps the clocks and plays the AI's turns until ctx ends.
func (t *Clock) Run(ctx context.Context) {
	var workers sync.WaitGroup
	defer workers.Wait()
	workers.Go(func() { t.runAI(ctx) })
	// Heartbeats go on by themselves, so that a slow deadline does not count as downtime. The loop below logs their errors.
	workers.Go(func() { chore.Every(ctx, t.core.Tick, func() { _, _ = t.core.Clock.KeepRunning(ctx) }) })
	chore.Every(ctx, t.core.Tick, func() {
		running, err := t.core.Clock.KeepRunning(ctx)
		if running {
			err = t.RunDue(ctx)
		}
		if err != nil && ctx.Err() == nil {
			t.core.Log.Error("clocks are waiting for the database", "error", err)
		}
	})
}

// RunDue acts on the matches and tournaments whose time has come.
func (t *Clock) RunDue(ctx context.Context) error {
	now := t.core.Clock.Now()
	matches, matchErr := t.core.Store.ClaimDue(ctx, now.Instant, now.Instant.Add(game.Lease), claimBatch)
	var all sync.WaitGroup
	for _, id := range matches {
		all.Go(func() { t.attempt(ctx, id, "a deadline could not be kept", t.keepDeadline) })
	}
	all.Wait()
	cups, cupErr := t.core.Store.ClaimDueTournaments(ctx, now.Wall, t.core.Now().Add(game.Lease), claimBatch)
	for _, id := range cups {
		t.attempt(ctx, id, "a tournament's time could not be kept", t.keepCupsTime)
	}
	return cmp.Or(matchErr, cupErr)
}

// attempt logs a failure or a panic. The work comes up again when its lease is over.
func (t *Clock) attempt(ctx context.Context, id game.ID, failure string, work func(context.Context, game.ID) error) {
	defer func() {
		if cause := recover(); cause != nil {
			t.core.Log.Error("panic", "id", id, "cause", cause)
		}
	}()
	if err := work(ctx, id); err != nil && ctx.Err() == nil && !core.IsDamage(err) {
		t.core.Log.Error(failure, "id", id, "error", err)
	}
}

func (t *Clock) keepCupsTime(ctx context.Context, id game.ID) error {
	return t.core.Update(ctx, store.SubjectLock(id), func(tx *core.Tx) error {
		_, err := tx.ReviseCup(ctx, id, func(cup *tournament.Tournament) error {
			if start := cup.KeepTime(tx.Now.Wall); start {
				return tx.StartCup(ctx, cup)
			}
			return nil
		})
		return err
	})
}
