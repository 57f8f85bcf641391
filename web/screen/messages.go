// Package screen holds the messages of the page's socket, and turns matches, puzzles and lessons into them.
// It has no network or store, so the server and the page's own module both speak through it.
package screen

import (
	"errors"
	"strings"

	"kickabout/game"
	"kickabout/text"
	"kickabout/text/isolate"
)

// Hello is a socket's first message. The pass travels here, so that no address holds it.
type Hello struct {
	Match    game.ID
	Pass     string
	Language string
	// Browser is as in a form.
	Browser string
	// Puzzle asks for the puzzles instead of a match.
	Puzzle bool
	Game   game.Kind
	// Learn asks, with Puzzle, for the game's lessons instead.
	Learn bool
	// Look asks for the puzzle as it stands, where the day's might take its place.
	Look bool
	// Mistakes asks, with Puzzle, for one's own in this match instead.
	Mistakes game.ID
}

// Request is any later message. Each gets one reply, in order unless it asks for a search.
type Request struct {
	Key string
	Do  string
	// Run names moves that were sent without waiting for each other. Once one is refused, the rest are too.
	Run     string
	Version int
	Move    string
	Stop    int
	// Shown counts turns of the line of the mistake at that stop.
	Shown int
}

// Message is what the page gets: a new state, a reply, or both. An empty one shows that the line is alive.
type Message struct {
	State   *State   `json:"state,omitempty"`
	Key     string   `json:"key,omitempty"`
	Problem *Problem `json:"problem,omitempty"`
	// Final says that connecting again would not help.
	Final    bool      `json:"final,omitempty"`
	Seat     *Seat     `json:"seat,omitempty"`
	Position *Position `json:"position,omitempty"`
	Hint     *Hint     `json:"hint,omitempty"`
	Review   *Review   `json:"review,omitempty"`
}

// Problem is a failure, in the reader's language.
type Problem struct {
	Code string `json:"code"`
	Text string `json:"text"`
	// Later says that the same request may get through another time.
	Later bool `json:"later,omitempty"`
}

// ErrUnreadable is for a request that no page of this release would make.
var ErrUnreadable = game.Refuse("unreadable-request")

// Quote sets what someone has typed into a sentence.
func Quote(typed string) string { return isolate.Text(strings.TrimSpace(typed)) }

// Explain tells of a refusal, and of any other error only that something has failed.
func Explain(l text.Language, err error) *Problem {
	if refusal, ok := errors.AsType[*game.Refusal](err); ok {
		return &Problem{refusal.Code, l.Refusal(refusal, Quote), refusal.Class == game.Limited}
	}
	return &Problem{"failed", l.T("common.failed"), true}
}

// Seat is where the page goes next.
type Seat struct {
	Match  game.ID `json:"match"`
	Pass   string  `json:"pass"`
	Remark string  `json:"remark,omitempty"`
	// Games comes in the place of a seat, and lists those of a record that holds several.
	Games []string `json:"games,omitempty"`
}

// Settings are what someone has chosen.
type Settings struct {
	Name     string `json:"name"`
	Shirt    string `json:"shirt"`
	Hints    bool   `json:"hints"`
	AutoRoll bool   `json:"autoRoll"`
	FastAI   bool   `json:"fastAI"`
}
