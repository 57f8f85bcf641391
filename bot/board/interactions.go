package board

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/boards"
)

// An interaction's own answer draws its board too. This file is how it keeps in step with the visits.

// rooms holds what interactions have told a process of their rooms.
type rooms struct {
	// tokens holds the latest interaction's for each room that the bot is not in.
	tokens *lru.Cache[game.Room, discord.Handle]

	mu        sync.Mutex
	answering map[game.Room]int
}

// expect adds to the interactions that are being answered in a room, and returns how many there are.
func (r *rooms) expect(room game.Room, more int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answering[room] += more
	n := r.answering[room]
	if n == 0 {
		delete(r.answering, room)
	}
	return n
}

// Expect keeps this process from posting boards in a room until done is called, because an interaction may post one.
func (k *Keeper) Expect(room game.Room) (done func()) {
	k.rooms.expect(room, 1)
	return func() { k.rooms.expect(room, -1) }
}

// LendToken lets boards be posted in a room that the bot is not in, also those that had to be given up there.
func (k *Keeper) LendToken(ctx context.Context, room game.Room, token discord.Handle) {
	k.rooms.tokens.Add(room, token)
	stranded, _ := k.Service.StrandedIn(ctx, room) // the next interaction looks again
	for _, id := range stranded {
		k.queue.Add(Key{Subject: id, Room: room}, 0)
	}
}

// Row returns a board as this process knows it. One that does not exist has no message.
func (k *Keeper) Row(ctx context.Context, key Key) (Row, error) {
	all, err := k.Service.Of(ctx, key.Subject)
	row := rowIn(all, key)
	if n := k.notes.get(key); n.unverified {
		row, _ = n.onto(row)
	}
	return row, err
}

func rowIn(all []Row, key Key) Row {
	if i := slices.IndexFunc(all, func(row Row) bool { return row.BoardKey == key }); i >= 0 {
		return all[i]
	}
	return Row{BoardKey: key}
}

// HasDrawn reports that the last thing that this process has put on a board was a fingerprint, on that message.
func (k *Keeper) HasDrawn(key Key, message, shown string) bool {
	n := k.notes.get(key)
	return n.Message == message && n.Shown == shown
}

// CanEdit reports that this process has an interaction's token for a board's message.
func (k *Keeper) CanEdit(key Key, message string) bool {
	n := k.notes.get(key)
	return n.token(message).Usable()
}

// Announce records that an interaction is about to post a new message for a board. If none is heard of, a visit posts one:
// after a crash the bot must not go on drawing a message that people have left, nor try a channel that it is not in.
// It also overtakes a visit that is about to move the players away.
func (k *Keeper) Announce(ctx context.Context, key Key, tokenOnly bool) (Row, error) {
	for {
		row, err := k.Row(ctx, key)
		if err != nil {
			return row, err
		}
		row.Superseded, row.TokenOnly, row.Due = true, tokenOnly, k.Now().Add(k.paces(answerLife))
		row.Shown, row.Revision = unsure(row.Shown), 0
		if err := k.Service.Save(ctx, row, Subject{}); !errors.Is(err, boards.ErrOvertaken) {
			return row, err
		}
	}
}

// IsLate reports that the turn of someone in a room has run for so long that they get its whole time again if they see it only now.
func (k *Keeper) IsLate(m *access.View, room game.Room, turnAge time.Duration) bool {
	return isLate(m, room, turnAge, k.paces(lateDraw))
}

// Hold is an interaction's lock on a board.
type Hold struct {
	keeper *Keeper
	key    Key
	unlock func()
	// revision is the one that a click has drawn, or 0.
	revision int
}

// Hold waits for a board's lock until ctx ends. Release it when the interaction is answered.
func (k *Keeper) Hold(ctx context.Context, key Key) (*Hold, error) {
	unlock, err := k.locks.Lock(ctx, key)
	if err != nil {
		return nil, err
	}
	return &Hold{keeper: k, key: key, unlock: unlock}, nil
}

// Drew records an answer that has drawn a revision of the subject, or failed to.
func (h *Hold) Drew(d Drawing, revision int, failure error) {
	h.keeper.drew(h.key, d, failure)
	h.revision = 0
	if failure == nil && !d.Posted {
		h.revision = revision
	}
}

// Forget is for a board that has been taken down.
func (h *Hold) Forget() { h.keeper.notes.change(h.key, func(n *note) { *n = note{} }) }

// Release has the board visited. If a click has brought it up to date, that waits for the next whole pace:
// quick moves then share one visit, and all boards share one commit.
func (h *Hold) Release() {
	h.unlock()
	k, delay := h.keeper, time.Duration(0)
	if outline, known := k.Service.Outline(h.key.Subject); known && outline.Revision == h.revision {
		now := k.Now()
		delay = now.Truncate(k.Pace).Add(k.Pace).Sub(now)
	}
	k.queue.Add(h.key, delay)
}

// drew notes a drawing, and returns it as what Discord has made of it.
func (k *Keeper) drew(key Key, d Drawing, failure error) Drawing {
	if d.Lost || discord.MayArrive(failure) {
		d.recheck = k.Now().Add(k.paces(requestLife))
	}
	if d.Lost || failure != nil {
		d.Shown = unsure(d.Shown)
	}
	k.notes.change(key, func(n *note) {
		n.add(d)
		if refusal := discord.Failure(failure); !refusal.Unsent {
			n.paused = later(n.paused, k.Now().Add(refusal.RetryAfter))
		}
	})
	return d
}
