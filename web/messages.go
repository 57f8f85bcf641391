package web

import (
	"kickabout/game"
)

// hello is a socket's first message. The pass travels here, so that no address holds it.
type hello struct {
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
}

// request is any later message. Each gets one reply, in order unless it asks for a search.
type request struct {
	Key string
	Do  string
	// Run names moves that were sent without waiting for each other. Once one is refused, the rest are too.
	Run     string
	Version int
	Move    string
	Stop    int
}

// message is what the page gets: a new state, a reply, or both. An empty one shows that the line is alive.
type message struct {
	State   *state   `json:"state,omitempty"`
	Key     string   `json:"key,omitempty"`
	Problem *problem `json:"problem,omitempty"`
	// Final says that connecting again would not help.
	Final    bool      `json:"final,omitempty"`
	Seat     *seat     `json:"seat,omitempty"`
	Position *position `json:"position,omitempty"`
	Hint     *hint     `json:"hint,omitempty"`
	Review   *review   `json:"review,omitempty"`
}
