package bot

import (
	"kickabout/bot/pad"
	"kickabout/bot/pad/lesson"
	"kickabout/game"
	"kickabout/internal/controls"
	"kickabout/internal/table"
)

// ownTable is for a program that has set the bot up from a service and a store.
func ownTable(c Config) *table.Table {
	games := map[game.Kind]table.Game{}
	for _, g := range c.Games {
		offer := table.Game{Controls: padControls{g.Pad}}
		if teaching, ok := g.Pad.(lesson.Pad); ok {
			offer.Coach, offer.Puzzles = teaching.Lessons().Coach, teaching.Lessons().Book()
		}
		games[g.Rules.Spec().Kind] = offer
	}
	return table.New(c.Service, c.Store, games)
}

// padControls takes a game's controls from its pad.
type padControls struct{ pad pad.Pad }

func (p padControls) Press(m *game.Match, seat game.Seat, action string) (controls.Effect, error) {
	effect, err := p.pad.Press(m, seat, action)
	return controls.Effect(effect), err
}
