package bot

import (
	"context"
	"maps"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/bot/discord"
	"kickabout/game"
	"kickabout/kit/keylock"
	"kickabout/service/access"
)

// asides keeps the private messages that are to be taken down once they are outdated, so that they do not push
// the board away. Only the process that sent one can, and for 15 minutes; after that the reader can dismiss it.
type asides struct {
	client   *discord.Client
	pressing keylock.Locks[string]

	mu sync.Mutex
	// remarks holds each person's latest in a room. Their next interaction there outdates it.
	remarks *lru.Cache[reader, lastRemark]
	// panels holds the private controls of each match. The end of their turn outdates them.
	panels *lru.Cache[game.ID, map[game.UserID]panel]
}

// remembered bounds each of the bot's caches.
const remembered = 10_000

type reader struct {
	user game.UserID
	room game.Room
}

// lastRemark is what answered a reader's latest interaction. It has no handle if that was no remark.
type lastRemark struct {
	interaction string
	handle      discord.Handle
}

type panel struct {
	handle      discord.Handle
	turnVersion int
}

func newAsides(client *discord.Client) *asides {
	return &asides{
		client: client, remarks: newCache[reader, lastRemark](remembered),
		panels: newCache[game.ID, map[game.UserID]panel](remembered),
	}
}

func (a *asides) remove(ctx context.Context, h discord.Handle) {
	if h.Usable() {
		_ = a.client.DeleteBy(ctx, h) // at worst it stays
	}
}

// swapRemark notes the remark that answers an interaction, if any, and returns the one that is outdated by now.
func (a *asides) swapRemark(c *call, h discord.Handle) discord.Handle {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := readerOf(c.in)
	before, _ := a.remarks.Peek(key)
	if before.handle.Usable() || h.Usable() {
		c.bot.taps.unsettle(key)
	}
	if discord.Newer(before.interaction, c.in.ID) { // their next press came before Discord's answer
		return h
	}
	a.remarks.Add(key, lastRemark{c.in.ID, h})
	return before.handle
}

// remark answers with a private line.
func (c *call) remark(ctx context.Context, content string) error {
	return c.remarkWith(ctx, discord.Message{Content: content})
}

func (c *call) remarkWith(ctx context.Context, m discord.Message) error {
	h, err := c.reply.Removable(ctx, m)
	c.bot.asides.remove(ctx, c.bot.asides.swapRemark(c, h)) // the first of two quick presses may have left one
	return err
}

// keep notes a person's panel, and returns the one before. Without a handle they have none.
func (a *asides) keep(id game.ID, user game.UserID, p panel) discord.Handle {
	a.mu.Lock()
	defer a.mu.Unlock()
	all, known := a.panels.Get(id)
	if !known {
		all = map[game.UserID]panel{}
		a.panels.Add(id, all)
	}
	before := all[user].handle
	all[user] = p
	return before
}

// lockPanel takes a person's presses on their panel in turn, so that its pictures are too.
func (c *call) lockPanel(ctx context.Context) (unlock func(), err error) {
	return c.bot.asides.pressing.Lock(ctx, string(c.control.subject)+" "+string(c.who.User))
}

// openPanel answers with private controls, in the place of any that the person has.
func (c *call) openPanel(ctx context.Context, m *access.View, message discord.Message) error {
	unlock, err := c.lockPanel(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	h, err := c.reply.Removable(ctx, message)
	if err == nil {
		c.bot.asides.remove(ctx, c.bot.asides.keep(m.ID, c.who.User, panel{h, m.TurnVersion}))
	}
	return err
}

// closeOutdated takes down the panels of turns that are over.
func (a *asides) closeOutdated(ctx context.Context, m *access.View) {
	var outdated []discord.Handle
	a.mu.Lock()
	all, _ := a.panels.Peek(m.ID)
	maps.DeleteFunc(all, func(_ game.UserID, p panel) bool {
		over := m.Status.Over() || p.turnVersion < m.TurnVersion
		if over {
			outdated = append(outdated, p.handle)
		}
		return over
	})
	a.mu.Unlock()
	for _, h := range outdated {
		a.remove(ctx, h)
	}
}
