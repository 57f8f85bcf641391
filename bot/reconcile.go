package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"kickabout/game"
	"kickabout/store"

	"kickabout/bot/internal/discord"
)

// Waits, in units of Config.Pace.
const (
	spectatorGap = 2 // between two updates of a spectator's board
	sweepGap     = 3 // between sweeps, and the age at which they take over a change
	retryGap     = 2
)

const (
	promptWorkers  = 32
	patientWorkers = 4
	sweepBatch     = 500
)

// changed is told of each commit. It waits a moment, since mostly the click's own answer does the drawing.
func (b *boards) changed(id game.ID) { b.prompt.Add(id, b.bot.Pace/50) }

func (b *boards) run(ctx context.Context) {
	var workers sync.WaitGroup
	workers.Go(func() { b.prompt.Run(ctx, promptWorkers, func(id game.ID) { b.reconcile(ctx, id, false) }) })
	workers.Go(func() { b.patient.Run(ctx, patientWorkers, func(id game.ID) { b.reconcile(ctx, id, true) }) })
	ticker := time.NewTicker(b.bot.Pace)
	defer ticker.Stop()
	for tick := 0; ctx.Err() == nil; tick++ {
		err := b.save(ctx)
		if tick%sweepGap == 0 && err == nil {
			err = b.sweep(ctx)
		}
		if err != nil && ctx.Err() == nil {
			b.bot.Log.Error("boards are waiting for the database", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
	}
	workers.Wait()
	_ = b.save(context.WithoutCancel(ctx)) // at worst the next start redraws them
}

// sweep finds the boards that a crash, a full queue or another process left behind.
func (b *boards) sweep(ctx context.Context) error {
	now := time.Now()
	ids, err := b.bot.Store.Lagging(ctx, now, now.Add(-sweepGap*b.bot.Pace), sweepBatch)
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
	slices.SortFunc(batch, func(x, y store.Board) int {
		return cmp.Or(cmp.Compare(x.Subject, y.Subject), cmp.Compare(x.Room, y.Room))
	})
	return b.bot.Store.MarkShown(ctx, batch)
}

// errLater says that a board is in someone else's hands just now.
var errLater = errors.New("later")

func (b *boards) reconcile(ctx context.Context, id game.ID, patient bool) {
	defer func() {
		if cause := recover(); cause != nil {
			b.bot.Log.Error("panic while drawing", "subject", id, "cause", cause)
		}
	}()
	all, err := b.bot.Store.Boards(ctx, id)
	for _, board := range all {
		switch wait := time.Until(board.Due); {
		case patient && wait > 0:
			b.patient.Add(id, wait)
		case board.Spectator && !patient:
			b.patient.Add(id, max(wait, 0))
		default:
			err = errors.Join(err, b.tend(ctx, board, patient))
		}
	}
	if err != nil && ctx.Err() == nil {
		b.bot.failures.WithLabelValues("redraw").Inc()
		b.bot.Log.Warn("a board will be drawn again", "subject", id, "error", err)
		b.patient.Add(id, retryGap*b.bot.Pace)
	}
}

// tend brings one board up to date, or sees to it that this is tried again.
func (b *boards) tend(ctx context.Context, board store.Board, patient bool) error {
	err := errLater
	if unlock, _ := b.tryLock(boardKey{board.Subject, board.Room}); unlock != nil {
		defer unlock()
		err = b.catchUp(ctx, board, patient)
	}
	queue := b.prompt
	if patient {
		queue = b.patient
	}
	switch wait := discord.Failure(err).RetryAfter; {
	case errors.Is(err, errLater):
		queue.Add(board.Subject, b.bot.Pace/20)
	case wait > 0:
		queue.Add(board.Subject, wait)
	default:
		return err
	}
	return nil
}

// catchUp needs the board's lock.
func (b *boards) catchUp(ctx context.Context, board store.Board, claim bool) error {
	key := boardKey{board.Subject, board.Room}
	s, err := b.subject(ctx, board.Subject)
	if err != nil {
		return err
	}
	last, known := b.recent.Get(key)
	if known && last.message != board.Message { // the row was read before the lock was taken
		if board, err = b.reread(ctx, key, last); err != nil {
			return err
		}
	}
	if last.message != board.Message || !known {
		last = drawn{message: board.Message, shown: board.Shown}
	}
	if board.Message == "" && b.expect(board.Room, 0) > 0 {
		return errLater
	}
	if last.shown != s.shown || s.needsMore(board) {
		if claim {
			if held, err := b.bot.Store.HoldBoard(ctx, board, time.Now().Add(spectatorGap*b.bot.Pace)); err != nil || !held {
				return err
			}
		}
		if board, err = b.update(ctx, s, board, last); err != nil {
			return err
		}
	}
	if s.over || s.left(board) {
		b.recent.Remove(key)
		return b.bot.Store.DropBoard(ctx, board)
	}
	board.Shown, board.Revision = s.shown, s.revision
	b.mu.Lock()
	defer b.mu.Unlock()
	b.unsaved[key] = board
	return nil
}

// reread also stores a message that is known here but was never recorded, as after a crash.
func (b *boards) reread(ctx context.Context, key boardKey, last drawn) (store.Board, error) {
	board, err := b.stored(ctx, key)
	if err == nil && discord.Newer(last.message, board.Message) {
		board.Message, board.Shown = last.message, last.shown
		err = b.bot.Store.SetMessage(ctx, board)
	}
	return board, err
}

// update does in Discord what a board is waiting for. A refusal counts as done, until the subject changes again.
func (b *boards) update(ctx context.Context, s *subject, board store.Board, last drawn) (_ store.Board, err error) {
	switch {
	case s.left(board) && board.Message != "":
		err = b.edit(ctx, board, last, discord.Message{Content: s.language.T("board.elsewhere", "Match", discord.Escape(title(s.language, s.match)))})
	case !s.left(board) && last.shown != s.shown:
		board, err = b.redraw(ctx, s, board, last)
		b.changed(board.Subject) // another process may have drawn a later move meanwhile
	}
	failure := discord.Failure(err)
	if failure.Refused() {
		b.bot.Log.Info("a board cannot be reached", "subject", board.Subject, "error", err)
		b.recent.Add(boardKey{board.Subject, board.Room}, drawn{message: board.Message, shown: s.shown, refused: true})
		if err = nil; board.Spectator {
			_, err = b.bot.Service.Unwatch(ctx, board.Subject, board.Room)
		}
	}
	if err != nil || s.match == nil || board.Spectator {
		return board, err
	}
	if s.wantsThread(board) {
		return board, b.moveToThread(ctx, s, board)
	}
	return board, b.notify(ctx, s, board)
}

func (b *boards) redraw(ctx context.Context, s *subject, board store.Board, last drawn) (store.Board, error) {
	key := boardKey{board.Subject, board.Room}
	if board.Message != "" {
		// Only a new message wakes an archived thread.
		if err := b.edit(ctx, board, last, s.draw(board, false)); discord.Failure(err).Code != discord.ThreadArchived {
			if last.shown, last.refused = s.shown, false; err != nil {
				last.shown = ""
			}
			b.recent.Add(key, last)
			return board, err
		}
	}
	message := s.draw(board, board.Message == "")
	message.Nonce = nonce(key, board.Message)
	id, err := b.bot.client.Post(ctx, string(board.Room), message)
	if err != nil {
		return board, err
	}
	// The nonce may have returned an earlier post of an earlier position, unless this is the first revision.
	if board.Message, board.Shown = id, ""; s.revision == 1 {
		board.Shown = s.shown
	}
	b.recent.Add(key, drawn{message: id, shown: board.Shown})
	if err = b.bot.Store.SetMessage(ctx, board); err == nil && board.Shown == "" {
		err = errLater
	}
	return board, err
}

// edit prefers an interaction's token, which is outside the global limit and needs no permission.
func (b *boards) edit(ctx context.Context, board store.Board, last drawn, m discord.Message) error {
	if last.message == board.Message && last.handle.Usable() {
		if err := b.bot.client.EditBy(ctx, last.handle, m); !discord.Failure(err).Refused() {
			return err
		}
	}
	return b.bot.client.Edit(ctx, string(board.Room), board.Message, m)
}

func nonce(key boardKey, purpose string) string {
	return game.Seed(fmt.Sprint(key, purpose)).Commitment()[:24]
}
