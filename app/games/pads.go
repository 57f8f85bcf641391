//go:build !offline

package games

import (
	"kickabout/bot/pad"
	bouncepad "kickabout/bot/pad/bounceout"
	dicepad "kickabout/bot/pad/dicesoccer"
	paperpad "kickabout/bot/pad/papersoccer"
	quoridorpad "kickabout/bot/pad/quoridor"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/dicesoccer"
	"kickabout/game/papersoccer"
	"kickabout/game/quoridor"
)

// The pads stand apart, because the page's module knows nothing of Discord.
var pads = map[game.Kind]pad.Pad{
	papersoccer.Kind: paperpad.Pad{}, dicesoccer.Kind: dicepad.Pad{}, quoridor.Kind: quoridorpad.Pad{}, bounceout.Kind: bouncepad.Pad{},
}

// Pad returns the game's buttons.
func (e Entry) Pad() pad.Pad { return pads[e.Rules.Spec().Kind] }

// Pads returns what the bot needs of the games.
func (l List) Pads() (all []pad.Game) {
	for _, g := range l {
		all = append(all, pad.Game{Rules: g.Rules, Painter: g.Painter, Pad: g.Pad()})
	}
	return all
}
