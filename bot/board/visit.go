package board

import (
	"cmp"
	"context"
	"errors"
	"time"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/boards"
)

// visit is one look at a board, whose lock is held.
type visit struct {
	*Keeper
	situation
	key     Key
	subject Subject
	// stored is the row as it was read.
	stored Row
	// verifying says that this process had an unverified drawing, and drawn that it has made another.
	verifying, drawn bool
	// replaced holds the messages that have given way to the board's.
	replaced []string
}

// reconcile visits a board, and sees to it that whatever is left gets another visit.
func (k *Keeper) reconcile(ctx context.Context, key Key) {
	unlock := k.locks.TryLock(key)
	if unlock == nil { // the interaction that has it will queue it
		return
	}
	defer unlock()
	visiting, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	v := &visit{Keeper: k, key: key}
	err := v.run(visiting)
	switch pause := discord.Failure(err).RetryAfter; {
	case errors.Is(err, game.ErrNotFound), errors.Is(err, game.ErrDamaged): // the sweep looks again, in case it is mended
		k.notes.change(key, func(n *note) { *n = note{} })
	case errors.Is(err, boards.ErrOvertaken), errors.Is(err, game.ErrStale), err == nil && v.drawn:
		v.again(0)
	case pause > 0:
		v.pause(pause)
	case err != nil && ctx.Err() == nil:
		k.Failed()
		k.Log.Warn("a board will be drawn again", "subject", key.Subject, "error", err)
		v.pause(k.paces(retryGap))
	}
}

func (v *visit) again(delay time.Duration) {
	if v.row.Spectator {
		v.queue.AddBackground(v.key, delay)
	} else {
		v.queue.Add(v.key, delay)
	}
}

func (v *visit) pause(length time.Duration) {
	v.notes.change(v.key, func(n *note) { n.paused = v.Now().Add(length) })
	v.again(length)
}

// mostSteps is more than any visit needs.
const mostSteps = 16

func (v *visit) run(ctx context.Context) error {
	if needed, err := v.read(ctx); !needed {
		return err
	}
	if v.subject.Match != nil {
		defer v.Visited(ctx, v.subject.Match)
	}
	for range mostSteps {
		next := v.next()
		switch next {
		case drop:
			return v.forget(v.Service.Drop(ctx, v.row))
		case unwatch:
			return v.forget(v.Service.Unwatch(ctx, v.key))
		case wait:
			v.again(max(v.notBefore().Sub(v.Now()), v.Pace/20))
			return v.save(ctx)
		case finish:
			return v.finish(ctx)
		default:
		}
		if err := v.take(ctx, next); err != nil {
			return errors.Join(err, v.save(ctx))
		}
		v.last, v.taken[next] = next, true
	}
	return errors.New("its plan goes round in circles")
}

func (v *visit) forget(failure error) error {
	if failure == nil {
		v.notes.change(v.key, func(n *note) { *n = note{} })
	}
	return failure
}

// read fills in the situation, and reports whether the room has a board or should have one.
func (v *visit) read(ctx context.Context) (needed bool, err error) {
	v.now = v.Now()
	all, err := v.Service.Of(ctx, v.key.Subject)
	if err != nil {
		return false, err
	}
	if v.subject, err = v.Service.Subject(ctx, v.key.Subject); err != nil {
		return false, err
	}
	n := v.notes.get(v.key)
	v.stored = rowIn(all, v.key)
	v.row, v.verifying = v.stored, n.unverified
	if n.unverified {
		v.apply(n.Drawing)
	}
	if v.row.Stranded && !v.row.TokenOnly { // an old token would revive what every other process gives up again
		v.notes.change(v.key, (*note).dropTokens)
	}
	v.want = wantOf(v.subject, v.row, v.paces(lateDraw))
	roomToken, _ := v.rooms.tokens.Peek(v.key.Room)
	v.paused, v.canEdit, v.canPost = later(n.paused, n.merging), n.token(v.row.Message).Usable(), roomToken.Usable()
	v.answerComing = v.rooms.expect(v.key.Room, 0) > 0
	v.queueOthers(all)
	return v.key.Room != "" && (v.stored.Generation != 0 || n.unverified || !v.want.done), nil
}

// queueOthers queues the boards that Hear does not know of. Their own visits queue none, so that they cannot keep each other busy.
func (v *visit) queueOthers(all []Row) {
	seated := func(room game.Room) bool { return v.subject.Match != nil && v.subject.Match.Players.In(room) != 0 }
	if v.key.Room != "" && !seated(v.key.Room) {
		return
	}
	for _, row := range all {
		switch {
		case row.Revision >= v.want.revision || v.key.Room != "" && seated(row.Room):
		case row.Spectator:
			v.queue.AddBackground(row.BoardKey, 0)
		default:
			v.queue.Add(row.BoardKey, 0)
		}
	}
}

func (v *visit) apply(d Drawing) {
	var replaced string
	if v.row, replaced = d.onto(v.row); replaced != "" {
		v.replaced = append(v.replaced, replaced)
	}
}

func (v *visit) finish(ctx context.Context) error {
	v.row.Revision = v.want.revision
	if !v.want.done {
		v.row.Expires = time.Time{}
	} else if v.row.Expires.IsZero() || v.row.Shown != v.stored.Shown {
		v.row.Expires = v.Now().Add(v.paces(hindsight))
	}
	return v.save(ctx)
}

// save writes the row if it has changed. Only then is the drawing that the visit began with verified.
func (v *visit) save(ctx context.Context) error {
	changed := v.row != v.stored || v.row.Generation == 0
	if v.row.Shown != v.want.shown && (changed || v.verifying) {
		// Another process may take its own drawing for the last one. This makes whoever comes next draw.
		v.row.Recheck, changed = cmp.Or(v.row.Recheck, v.now), true
	}
	if changed {
		if err := v.Service.Save(ctx, v.row, v.subject); err != nil {
			return err
		}
	}
	v.notes.change(v.key, func(n *note) { n.unverified, n.recheck, n.Posted = v.drawn, time.Time{}, false })
	for _, message := range v.replaced {
		if !v.row.Stranded && !v.row.Superseded { // or else its buttons are all that the players have
			_, _ = v.editMessage(ctx, message, v.Messages.Replaced(v.subject, v.row)) // if it stays, its buttons work on
		}
	}
	return nil
}
