// Package offline stands in for the server on one device: against the AI, for two who share it, and for lessons and puzzles.
// It runs in the page's module. It stores nothing: each call is given what the last one has saved.
package offline

import (
	"time"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/game/weights"
	"kickabout/text"
	"kickabout/web/screen"
)

// Device answers the page's calls, one at a time.
type Device struct {
	Library   game.Library
	Books     map[game.Kind]*tutor.Book
	Sketchers screen.Sketchers

	refusedRun string
}

// Call is a request as the server's socket takes it, with all that the server would know besides.
// Beyond the socket's requests there are "create", "copy", "analyse", "resume" for the state as it is, and "think" for the AI's turn.
type Call struct {
	Hello    screen.Hello
	Request  screen.Request
	Settings screen.Settings
	// Saved is the match, or the practice. Seen is the version of it that the page has.
	Saved string
	Seen  int
	// Now is in Unix milliseconds. ThinkTime is the most milliseconds that the AI may take.
	Now, ThinkTime int64
	// Luck is a fresh secret, from which a new match gets its ID and its seed.
	Luck string
	Wish Wish
	// Copy is a match of the server's to carry on, with the requests that the server has not answered.
	Copy    screen.Portable
	Pending []screen.Request
	// Source is the saved match whose mistakes are being learnt from.
	Source   string
	Question tutor.Question
	// Passed names the lessons that have been passed anywhere.
	Passed []string
}

// Result holds the socket's reply, and what the page is to save first.
type Result struct {
	Message screen.Message `json:"message"`
	// Saved is "" if nothing has changed. With a match, Shelved says which one it is.
	Saved    string           `json:"saved"`
	Shelved  *Shelved         `json:"shelved,omitempty"`
	Passed   []string         `json:"passed,omitempty"`
	Analysis *screen.Analysis `json:"analysis,omitempty"`
	// Think is in how many milliseconds the AI is to move, if it is its turn.
	Think *int64 `json:"think,omitempty"`
	// Need names weights without which the call can only be refused.
	Need string `json:"need,omitempty"`
}

// Shelved is what the page needs of a saved match without opening it.
type Shelved struct {
	Listed screen.Listed `json:"listed"`
	// Key is the secret behind its ID. With that and Finished, the server takes it into the history.
	Key      string           `json:"key"`
	Finished *screen.Portable `json:"finished,omitempty"`
}

// call is one call under way.
type call struct {
	*Device
	Call
	language text.Language
	now      game.Moment
	result   Result
}

// Answer turns any failure into the reply's problem.
func (d *Device) Answer(in Call) Result {
	c := &call{Device: d, Call: in, language: text.Language(in.Hello.Language)}
	c.now = game.Moment{Instant: game.Instant(in.Now), Wall: time.UnixMilli(in.Now).UTC()}
	c.result.Message.Key = in.Request.Key
	if err := c.answer(); err != nil {
		c.result.Message.Problem = screen.Explain(c.language, err)
		if c.result.Need == "" { // otherwise the call may come again, with the weights
			d.refusedRun = in.Request.Run
		}
	}
	return c.result
}

func (c *call) answer() error {
	switch {
	case c.Request.Run != "" && c.Request.Run == c.refusedRun:
		return game.ErrStale
	case c.Hello.Learn:
		return c.learn()
	case c.Hello.Mistakes != "":
		return c.drill()
	case c.Hello.Puzzle:
		return c.solve()
	case c.Request.Do == "create":
		return c.create()
	case c.Request.Do == "analyse":
		return c.analyse()
	case c.Request.Do == "copy":
		return c.carryOn()
	}
	m, err := restore(c.Saved, c.Library)
	if err != nil {
		return err
	}
	return c.do(m)
}

var errNoWeights = game.Refuse("no-weights")

// needEngine refuses unless the weights that a game's engine needs are at hand.
func (c *call) needEngine(rules game.Rules, options game.Options) error {
	name := game.WeightsOf(rules, options)
	if name == "" || weights.Has(name) {
		return nil
	}
	c.result.Need = name
	return errNoWeights
}
