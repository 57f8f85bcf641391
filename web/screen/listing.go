package screen

import (
	"kickabout/game"
	"kickabout/render/sketch"
	"kickabout/render/theme"
	"kickabout/service/access"
	"kickabout/text"
)

// Listed is a match in a list.
type Listed struct {
	ID     game.ID     `json:"id"`
	Game   game.Kind   `json:"game"`
	Status game.Status `json:"status"`
	// Names holds the viewer's opponents, or else all who have a seat.
	Names  []string `json:"names"`
	Awaits bool     `json:"awaits"`
	// Seeking says that it is a seek which needs the page to stay open.
	Seeking bool `json:"seeking"`
	// Until is when the turn runs out, in Unix milliseconds, or 0.
	Until int64  `json:"until"`
	Terms string `json:"terms"`
	// Result is won, lost, drawn, or "" where no one seat is the viewer's. Note says it in words.
	Result  string           `json:"result"`
	Note    string           `json:"note"`
	Board   sketch.Miniature `json:"board"`
	Flipped bool             `json:"flipped"`
}

// Miniature draws a match for a list.
func (s Sketchers) Miniature(m *game.Match) sketch.Miniature {
	return s[m.Kind].Miniature(m.State, theme.Dress(m.Players))
}

// List describes matches for a list.
func (s Sketchers) List(l text.Language, matches []*access.View) []Listed {
	all := make([]Listed, len(matches))
	for i, v := range matches {
		all[i] = Listed{
			ID: v.ID, Game: v.Kind, Status: v.Status, Names: opponents(l, v), Awaits: v.Awaits(),
			Terms: l.Pace(v.TurnTime, v.Clock), Board: s.Miniature(v.Match), Flipped: bottom(v.Match, v.Own) == 1,
		}
		if v.Timed() {
			all[i].Until = v.Until.UnixMilli()
		}
		if v.Status == game.Finished {
			all[i].Result, all[i].Note = resultFor(l, v)
		}
	}
	return all
}

func opponents(l text.Language, v *access.View) []string {
	shown := ^v.Players.With(game.Vacant)
	if v.Own != 0 && v.Own == v.Own.First().Only() {
		shown &^= v.Own
	}
	names := []string{}
	for seat := range game.Seat(len(v.Players)) {
		if shown.Has(seat) {
			names = append(names, sketch.NameOf(l, v.Match, seat))
		}
	}
	return names
}

func resultFor(l text.Language, v *access.View) (result, note string) {
	seat, winner := v.Own.First(), v.Outcome.Winner()
	switch {
	case seat == game.Nobody || v.Own != seat.Only():
		if winner == game.Nobody {
			return "", l.T("picture.draw")
		}
		return "", l.T("picture.wins", "Name", sketch.NameOf(l, v.Match, winner))
	case seat == winner:
		result, note = "won", l.T("home.won")
	case v.Outcome.Ranks[seat] == 0:
		result, note = "drawn", l.T("picture.draw")
	default:
		result, note = "lost", l.T("home.lost")
	}
	if change := v.ChangeOf(seat); change != (game.Change{}) {
		note += " · " + text.Change(change)
	}
	return result, note
}
