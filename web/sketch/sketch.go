// Package sketch describes each game's position to the page: what to draw, and what each
// legal move would look like. With that the page shows a move at once, and needs no rules.
package sketch

import (
	"encoding/json"

	"kickabout/game"
	"kickabout/text"
)

// Sketcher is how a game plugs into the page. Its module in page/boards reads what it writes.
// Mover is the viewer's seat if they may move now, or else game.Nobody.
type Sketcher func(m *game.Match, mover game.Seat, l text.Language) (Sketch, error)

// Sketch is a position.
type Sketch struct {
	// Figures holds the number beside each seat's name, such as its score.
	Figures []int `json:"figures"`
	// Cheer is set while a goal is on show.
	Cheer *Cheer `json:"cheer,omitempty"`
	// Board has each game's own form.
	Board json.RawMessage `json:"board"`
}

// Cheer is a goal.
type Cheer struct {
	Seat  game.Seat `json:"seat"`
	Words string    `json:"words"`
}

func cheer(l text.Language, seat game.Seat, reason game.Reason) *Cheer {
	return &Cheer{seat, l.T("cheer." + string(reason))}
}
