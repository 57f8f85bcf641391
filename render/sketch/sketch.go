// Package sketch describes positions in data and words, with no fonts or pixels, so the page's module can hold it.
// Each folder below it holds one game's.
package sketch

import (
	"encoding/json"

	"kickabout/game"
	"kickabout/render/theme"
	"kickabout/text"
)

// Sketcher is how a game plugs into the page.
type Sketcher interface {
	// Sketch describes the position to the page. Mover is the viewer's seat if they may move now, or else game.Nobody.
	Sketch(m *game.Match, mover game.Seat, l text.Language) (Sketch, error)
	// Miniature draws the position for a list.
	Miniature(game.State, []theme.Shirt) Miniature
	// Describe says in words what the board shows.
	Describe(*Scene) string
}

// Sketch describes a position to the page: what to draw, and what each legal move would look like.
// With that the page shows a move at once, before the server has answered.
type Sketch struct {
	// Figures holds the number beside each seat's name, such as its score.
	Figures []int `json:"figures"`
	// Cheer is set while a goal is shown.
	Cheer *Cheer `json:"cheer,omitempty"`
	// Board has each game's own form, which its module in web/page/boards reads.
	Board json.RawMessage `json:"board"`
}

// Cheer announces a goal.
type Cheer struct {
	Seat  game.Seat `json:"seat"`
	Words string    `json:"words"`
}

// NewCheer announces a seat's goal, in words that say how it came about.
func NewCheer(l text.Language, scorer game.Seat, reason game.Reason) *Cheer {
	return &Cheer{scorer, l.T("cheer." + string(reason))}
}
