package board

import (
	"maps"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/bot/discord"
	"kickabout/game"
)

// Drawing is a request that this process has sent to put something on a message.
type Drawing struct {
	Message string
	// Shown is the fingerprint that the message has now. If the request has failed, it is the earlier one or empty.
	Shown string
	// Posted says that the message is the answer to an interaction, made to be the board.
	Posted    bool
	TokenOnly bool
	// Lost says that a request got no answer, and may still arrive.
	Lost bool
	// Token edits the message, outside the global rate limit and without any permission.
	Token discord.Handle

	recheck time.Time
}

// onto returns a row as the drawing leaves it. Of two messages the newer is the board, and the other is returned.
func (d Drawing) onto(row Row) (_ Row, replaced string) {
	if discord.Newer(row.Message, d.Message) {
		return row, d.Message
	}
	arrived := d.Shown != unsure(d.Shown)
	row.Recheck = later(row.Recheck, d.recheck)
	if d.Message != row.Message || d.Posted || arrived && row.Stranded {
		if d.Message != row.Message {
			replaced = row.Message
		}
		row.Message, row.Superseded, row.Stranded = d.Message, false, false
	}
	if d.Posted { // a visit's own post does not end the wait for an answer that another process has announced
		row.Due = time.Time{}
	}
	if !row.Superseded {
		row.Shown, row.TokenOnly = d.Shown, d.TokenOnly
	}
	return row, replaced
}

// note is what a process knows of a board besides its row.
type note struct {
	// Drawing is the last one. Until it is verified, it overrides the row: it may have landed on top of another process's newer one.
	Drawing
	unverified bool
	// paused is until when the board is to be left alone, and merging until when further changes are gathered into one edit.
	paused, merging time.Time
	// earlier is the drawing on the message before, whose token can make a signpost of that.
	earlier Drawing
}

func (n *note) token(message string) discord.Handle {
	for _, d := range []Drawing{n.Drawing, n.earlier} {
		if d.Message == message {
			return d.Token
		}
	}
	return discord.Handle{}
}

func (n *note) dropTokens() { n.Token, n.earlier.Token = discord.Handle{}, discord.Handle{} }

func (n *note) add(d Drawing) {
	switch {
	case discord.Newer(n.Message, d.Message) && n.unverified: // that one must not be forgotten
		return
	case d.Message != n.Message:
		n.earlier = n.Drawing
	case n.unverified:
		d.Posted, d.recheck = d.Posted || n.Posted, later(d.recheck, n.recheck)
	}
	n.Drawing, n.unverified = d, true
}

// rememberedSubjects bounds the notes. Losing one costs a token, or a redraw.
const rememberedSubjects = 10_000

// notes holds a process's. Whoever changes one holds its board's lock.
type notes struct {
	mu        sync.Mutex
	bySubject *lru.Cache[game.ID, map[game.Room]note]
}

func (n *notes) get(key Key) note {
	n.mu.Lock()
	defer n.mu.Unlock()
	all, _ := n.bySubject.Get(key.Subject)
	return all[key.Room]
}

func (n *notes) change(key Key, revise func(*note)) {
	n.mu.Lock()
	defer n.mu.Unlock()
	all, known := n.bySubject.Get(key.Subject)
	if !known {
		all = map[game.Room]note{}
		n.bySubject.Add(key.Subject, all)
	}
	revised := all[key.Room]
	revise(&revised)
	all[key.Room] = revised
}

// tokenOnly reports that this process has drawn a board of a subject that perhaps no other can draw.
func (n *notes) tokenOnly(id game.ID) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	all, _ := n.bySubject.Peek(id)
	return anyNote(all, func(n note) bool { return n.TokenOnly })
}

func (n *notes) allVerified() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return !slices.ContainsFunc(n.bySubject.Values(), func(all map[game.Room]note) bool {
		return anyNote(all, func(n note) bool { return n.unverified })
	})
}

func anyNote(all map[game.Room]note, test func(note) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(all)), test)
}
