package offline

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/web/screen"
)

func (c *call) do(m match) (err error) {
	switch r := c.Request; r.Do {
	case "resume":
		return c.show(m)
	case "think":
		return c.think(m)
	case "hint":
		return c.hint(m)
	case "review":
		return c.review(m)
	case "refutation":
		return c.refutation(m)
	case "replay":
		c.result.Message.Position, err = c.Sketchers.Replay(c.view(m), r.Stop, c.language)
		return err
	case "rematch", "level", "play-on":
		return c.follow(m)
	default:
		return c.change(m, func(e *game.Edit) error { return apply(e, r) })
	}
}

func apply(e *game.Edit, r screen.Request) error {
	switch r.Do {
	case "play":
		return e.Play(holder, game.Attempt{Text: r.Move, Version: r.Version, Key: r.Key})
	case "aim":
		return e.Aim(holder, r.Version, r.Move)
	case "undo":
		return e.Undo(holder, r.Version)
	case "resign":
		return e.Resign(holder, game.Nobody)
	case "unlock":
		return e.Unlock(holder, r.Version)
	}
	return screen.ErrUnreadable
}

// edit returns the match as it was if the change fails, or changes nothing.
func (c *call) edit(m match, decide func(*game.Edit) error) (match, error) {
	e := m.Edit(c.now)
	switch err := decide(e); {
	case errors.Is(err, game.ErrUnchanged):
		return m, nil
	case err != nil:
		return m, err
	}
	e.Settle()
	return match{Match: e.Match, key: m.key}, nil
}

// change sends the match with a refusal too, since another tab may have moved on.
func (c *call) change(m match, decide func(*game.Edit) error) error {
	next, refusal := c.edit(m, decide)
	if refusal != nil {
		return cmp.Or(c.show(m), refusal)
	}
	return cmp.Or(c.shelve(next), c.show(next))
}

func (c *call) think(m match) error {
	seat := m.WaitingAI()
	if seat == game.Nobody {
		return c.show(m)
	}
	if err := c.needEngine(m.Rules, m.Options); err != nil {
		return err
	}
	// Two tabs that think at once then mostly come to the same move.
	random := rand.New(rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, m.key, m.Version))))
	budget := game.Budget{Time: time.Duration(c.ThinkTime) * time.Millisecond, Random: random}
	moves := m.Rules.Think(m.State, seat, m.Players[seat].Level, budget)
	return c.change(m, func(e *game.Edit) error { return e.PlayAI(m.Match, seat, moves) })
}

func (c *call) view(m match) *access.View { return access.Asker{Actor: holder}.View(m.Match, c.now) }

// needServer lists the abilities that a device does not have.
var needServer = []string{"revoke", "share", "report"}

func (c *call) show(m match) error {
	state, err := c.Sketchers.Match(c.view(m), c.Seen, c.language)
	state.Can = slices.DeleteFunc(state.Can, func(ability string) bool { return slices.Contains(needServer, ability) })
	c.result.Message.State = state
	if m.WaitingAI() != game.Nobody {
		c.result.Think = new(m.Pause().Milliseconds())
	}
	return err
}

func (c *call) shelve(m match) (err error) {
	c.result.Shelved = &Shelved{Listed: c.Sketchers.List(c.language, []*access.View{c.view(m)})[0], Key: m.key}
	if m.Status.Over() {
		c.result.Shelved.Finished = screen.NewPortable(m.Match, c.language)
	}
	c.result.Saved, err = m.save()
	return err
}
