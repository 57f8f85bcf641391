package bot

import (
	"context"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/bot/board"
	"kickabout/bot/discord"
	"kickabout/game"
)

// doubleTap is the time within which a second press can be a slip of the finger.
const doubleTap = 350 * time.Millisecond

// taps is the guard against double taps, for every button. A second tap lands on whatever has come under the finger,
// so a quick press counts only if the finger must have moved, as it does in a run of bounces.
type taps struct {
	mu sync.Mutex
	// last holds each person's latest press that counted.
	last *lru.Cache[reader, tap]
	// shifts counts the messages that the keeper has posted or deleted in a room. Each moves the pads above it.
	shifts *lru.Cache[game.Room, int]
}

type tap struct {
	at             time.Time
	message, shown string
	spot           discord.Spot
	shifts         int
	// unsettled says that a private message has come or gone since, and has moved this person's pads.
	unsettled bool
}

func newTaps() *taps {
	return &taps{last: newCache[reader, tap](remembered), shifts: newCache[game.Room, int](remembered)}
}

func readerOf(i *discord.Interaction) reader {
	return reader{game.UserID(i.User.ID), game.Room(i.Channel)}
}

// slipped reports that an interaction is the second half of a double tap. Any other click is noted.
func (t *taps) slipped(i *discord.Interaction, now time.Time) bool {
	if i.Kind != discord.Click {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	who := readerOf(i)
	shifts, _ := t.shifts.Peek(who.room)
	next := tap{at: now, message: i.Message, shown: i.Shown, spot: i.Spot, shifts: shifts}
	if first, _ := t.last.Peek(who); now.Sub(first.at).Abs() < doubleTap && !first.movedOnTo(next) {
		return true
	}
	t.last.Add(who, next)
	return false
}

// movedOnTo reports that the next press is on another button of a pad that has answered the first, and has stayed where it was.
func (first tap) movedOnTo(next tap) bool {
	answered := next.message == first.message && next.shown != first.shown
	stayed := next.spot.Layout == first.spot.Layout && next.shifts == first.shifts && !first.unsettled
	return answered && stayed && next.spot.Place != 0 && next.spot.Place != first.spot.Place
}

// unsettle notes that a private message comes or goes.
func (t *taps) unsettle(who reader) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if last, known := t.last.Peek(who); known {
		last.unsettled = true
		t.last.Add(who, last)
	}
}

func (t *taps) shift(room game.Room) {
	t.mu.Lock()
	defer t.mu.Unlock()
	shifts, _ := t.shifts.Peek(room)
	t.shifts.Add(room, shifts+1)
}

// shiftingChat tells the guard of the keeper's pings, which come and go below a board.
type shiftingChat struct {
	board.Chat
	taps *taps
}

func (c shiftingChat) Post(ctx context.Context, channel string, m discord.Message) (string, error) {
	c.taps.shift(game.Room(channel))
	return c.Chat.Post(ctx, channel, m)
}

func (c shiftingChat) Delete(ctx context.Context, channel, message string) error {
	c.taps.shift(game.Room(channel))
	return c.Chat.Delete(ctx, channel, message)
}
