package offline

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/web/screen"
)

// Wish asks for a new match, in the words of the form that the server takes.
type Wish struct {
	Game       game.Kind
	Options    game.Options
	Against    string // ai or device
	Level      game.Level
	Seats      int
	Clock      string
	Second     string
	FaceToFace bool
}

// holder is whoever holds the device.
var holder = game.Actor{TokenHash: "device"}

func (c *call) host() game.Player {
	name, _ := game.CleanName(c.Settings.Name) // one that is too long is left out
	taste := game.Preferences{Shirt: c.Settings.Shirt, AutoRoll: c.Settings.AutoRoll, FastAI: c.Settings.FastAI}
	return game.Player{Role: game.Guest, TokenHash: holder.TokenHash, Name: name, Preferences: taste}
}

func (c *call) create() error {
	w := c.Wish
	rules, err := c.Library.Find(w.Game)
	if err != nil {
		return err
	}
	p := game.Proposal{Kind: w.Game, Options: game.DefaultsFor(rules, game.Profile{NoHints: !c.Settings.Hints})}
	maps.Copy(p.Options, w.Options)
	if p.Clock, err = game.ParseClock(w.Clock); err != nil {
		return err
	}
	if w.Against == "ai" {
		p.Players = c.againstAI(0, min(max(w.Seats, 2), game.MaxSeats), cmp.Or(w.Level, rules.Spec().Levels[0]))
		return c.begin(p)
	}
	second, err := game.CleanName(w.Second)
	if err != nil {
		return err
	}
	p.FaceToFace = w.FaceToFace
	p.Players = game.Players{c.host(), c.host().AsSecond(cmp.Or(second, c.language.Numbered("2")), game.Club{})}
	return c.begin(p)
}

func (c *call) againstAI(own game.Seat, seats int, level game.Level) game.Players {
	players := slices.Repeat(game.Players{{Role: game.AI, Level: level}}, seats)
	players[own] = c.host()
	return players
}

// carryOn begins with a copy of a running match. What chance decides from here on is the copy's own.
func (c *call) carryOn() error {
	from, err := record.ParseNotation(c.Copy.Record, c.Library)
	own := slices.Index(c.Copy.Levels, "")
	if err != nil || own < 0 || len(c.Copy.Levels) != len(from.Players) {
		return cmp.Or[error](err, screen.ErrUnreadable)
	}
	from.Seed = c.freshSeed() + game.Seed(strings.TrimPrefix(string(from.Seed), string(screen.NoSeed)))
	p := game.Proposal{Kind: from.Kind, Options: from.Options, From: from}
	for _, level := range c.Copy.Levels {
		p.Players = append(p.Players, game.Player{Role: game.AI, Level: level})
	}
	p.Players[own] = c.host()
	return c.begin(p)
}

// follow begins the match that comes after one that is over.
func (c *call) follow(old match) error {
	if !old.Status.Over() {
		return game.ErrNotOver
	}
	own := old.Players.Of(holder).First()
	level := cmp.Or(old.LevelPlayed(), old.Rules.Spec().Levels[0])
	p := game.Proposal{Kind: old.Kind, Options: old.Options}
	switch c.Request.Do {
	case "rematch":
		p = old.Rematching(old.Players[own])
	case "level":
		p.Players = c.againstAI(0, len(old.Players), cmp.Or(old.NextLevel(), level))
	default:
		from, err := old.AfterTurns(c.Request.Stop)
		if err != nil {
			return err
		}
		p.From, p.Players = from, c.againstAI(from.SeatToPlayOn(own), len(old.Players), level)
	}
	return c.begin(p)
}

func (c *call) freshSeed() game.Seed {
	const length = 26 // as the server's
	return game.Seed(strings.ToUpper(game.Seed("seed " + c.Luck).Commitment()[:length]))
}

func (c *call) begin(p game.Proposal) error {
	p.Request, p.Seed, p.Visibility = game.OfflineRequest(c.Luck), c.freshSeed(), game.Private
	p.Host = p.Players.Of(holder).First()
	e, err := game.Propose(p, c.Library, c.now)
	if err != nil {
		return err
	}
	if e.Players.With(game.AI) != 0 {
		if err := c.needEngine(e.Rules, e.Options); err != nil {
			return err
		}
	}
	e.Offline = true
	e.Settle()
	c.result.Message.Seat = &screen.Seat{Match: e.ID}
	return c.shelve(c.catchUp(match{Match: e.Match, key: c.Luck}))
}

// catchUp applies the requests that were made on the original of a copy, as far as they fit.
func (c *call) catchUp(m match) match {
	for _, r := range c.Pending {
		r.Version = m.Version
		next, err := c.edit(m, func(e *game.Edit) error { return apply(e, r) })
		if err != nil {
			break
		}
		m = next
	}
	return m
}
