package sketch

import (
	"strconv"

	"kickabout/game"
	"kickabout/text"
)

// Scene is a match as someone looks at it.
type Scene struct {
	Match    *game.Match
	Language text.Language
	// Flipped puts seat 1 at the bottom.
	Flipped bool
	// Cursor is a choice under way, such as a picked piece. Each game has its own.
	Cursor string
	// Hint is a turn to point out, or the rest of one.
	Hint []game.Move
}

// Bottom returns the seat at the bottom of the picture.
func (s *Scene) Bottom() game.Seat {
	if s.Flipped {
		return 1
	}
	return 0
}

// Written returns a seat's name for a text, which needs no font of ours.
func (s *Scene) Written(seat game.Seat) string { return NameOf(s.Language, s.Match, seat) }

// NameOf returns a seat's name for a text.
func NameOf(l text.Language, m *game.Match, seat game.Seat) string {
	if GoesByNumber(m, seat) {
		return l.Numbered(strconv.Itoa(int(seat) + 1))
	}
	return l.Player(m.Players[seat])
}

// GoesByNumber reports a guest without a name, who is told from the match's other guests by their seat.
func GoesByNumber(m *game.Match, seat game.Seat) bool {
	p := m.Players[seat]
	return p.Role == game.Guest && p.Name == "" && m.Players.With(game.Guest) != seat.Only()
}
