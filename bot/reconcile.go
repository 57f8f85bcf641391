package bot

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	boardservice "kickabout/service/boards"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/live"
)

// Waits, in units of Config.Pace.
const (
	spectatorGap = 2 // between two updates of a spectator's board
	sweepGap     = 3 // between sweeps, and the age at which they take over a change
	retryGap     = 2
	damagedGap   = 600
)

const (
	promptWorkers  = 32
	patientWorkers = 4
	sweepBatch     = 500
)

// hear is told of each commit. Another process's is left to that process, unless it may lack the token.
func (b *boards) hear(change live.Change) {
	if !change.Relayed && !b.table.Boardless(change.ID) || b.byToken.Contains(change.ID) {
		b.changed(change.ID)
	}
}

// changed waits a moment, since mostly the click's own answer does the drawing.
func (b *boards) changed(id game.ID) { b.prompt.Add(id, b.pace/50) }

func (b *boards) run(ctx context.Context) {
	drawing, cancel := withGrace(ctx)
	defer cancel()
	var workers sync.WaitGroup
	workers.Go(func() { b.prompt.Run(ctx, promptWorkers, func(id game.ID) { b.reconcile(drawing, id, false) }) })
	workers.Go(func() { b.patient.Run(ctx, patientWorkers, func(id game.ID) { b.reconcile(drawing, id, true) }) })
	ticker := time.NewTicker(b.pace)
	defer ticker.Stop()
	for tick := 0; ctx.Err() == nil; tick++ {
		err := b.save(drawing)
		if tick%sweepGap == 0 && err == nil {
			err = b.sweep(ctx)
		}
		if err != nil && ctx.Err() == nil {
			b.log.Error("boards are waiting for the database", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	workers.Wait()
}

// finish sees to the last changes, once run has returned and no interaction is left. The next start redraws what it misses.
func (b *boards) finish(ctx context.Context) {
	drawing, cancel := withGrace(ctx)
	defer cancel()
	b.prompt.Drain(drawing, promptWorkers, func(id game.ID) { b.reconcile(drawing, id, false) })
	_ = b.save(context.WithoutCancel(ctx))
}

// sweep finds the boards that a crash, a full queue or another process left behind.
func (b *boards) sweep(ctx context.Context) error {
	now := time.Now()
	ids, err := b.records.Lagging(ctx, now, now.Add(-sweepGap*b.pace), sweepBatch)
	for _, id := range ids {
		b.patient.Add(id, 0)
	}
	return err
}

func (b *boards) save(ctx context.Context) error {
	b.mu.Lock()
	batch := slices.Collect(maps.Values(b.unsaved))
	clear(b.unsaved)
	b.mu.Unlock()
	if len(batch) == 0 {
		return nil
	}
	// One order for all processes, so that they cannot deadlock.
	slices.SortFunc(batch, func(x, y boardservice.Board) int {
		return cmp.Or(cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Room, y.Room))
	})
	return b.records.MarkShown(ctx, batch)
}

// errLater says that a board is in someone else's hands just now.
var errLater = errors.New("later")

func (b *boards) reconcile(ctx context.Context, id game.ID, patient bool) {
	defer func() {
		if cause := recover(); cause != nil {
			b.log.Error("panic while drawing", "subject", id, "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	all, err := b.records.Boards(ctx, id)
	for _, board := range all {
		switch wait := time.Until(board.Due); {
		case patient && wait > 0:
			b.patient.Add(id, wait)
		case board.Spectator && !patient:
			b.patient.Add(id, max(wait, 0))
		default:
			err = errors.Join(err, b.attempt(ctx, board, patient))
		}
	}
	if err != nil && ctx.Err() == nil {
		b.failures.WithLabelValues("redraw").Inc()
		b.log.Warn("a board will be drawn again", "subject", id, "error", err)
		b.patient.Add(id, retryGap*b.pace)
	}
}

// attempt brings one board up to date, or sees to it that this is tried again.
func (b *boards) attempt(ctx context.Context, board boardservice.Board, patient bool) error {
	queue, why := b.prompt, afterChange
	if patient {
		queue, why = b.patient, afterWaiting
	}
	_, err := b.catchUp(ctx, board, why)
	switch wait := discord.Failure(err).RetryAfter; {
	case errors.Is(err, errLater):
		queue.Add(board.Subject, b.pace/20)
	case wait > 0:
		queue.Add(board.Subject, wait)
	case errors.Is(err, game.ErrDamaged): // the sweep looks again now and then, in case it is mended
		_, err = b.records.HoldBoard(ctx, board, time.Now().Add(damagedGap*b.pace))
		return err
	case errors.Is(err, game.ErrNotFound):
		return b.records.DropBoard(ctx, board)
	default:
		return err
	}
	return nil
}
