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
	"kickabout/render"
	bouncepaint "kickabout/render/bounceout"
	dicepaint "kickabout/render/dicesoccer"
	paperpaint "kickabout/render/papersoccer"
	quoridorpaint "kickabout/render/quoridor"
)

// Chat is what a game needs in Discord.
type Chat struct {
	Painter render.Painter
	Pad     pad.Pad
}

func chatOf(kind game.Kind) Chat {
	return map[game.Kind]Chat{
		papersoccer.Kind: {paperpaint.Painter{}, paperpad.Pad{}},
		dicesoccer.Kind:  {dicepaint.Painter{}, dicepad.Pad{}},
		quoridor.Kind:    {quoridorpaint.Painter{}, quoridorpad.Pad{}},
		bounceout.Kind:   {bouncepaint.Painter{}, bouncepad.Pad{}},
	}[kind]
}

// Painters returns the games' drawing.
func (l List) Painters() map[game.Kind]render.Painter {
	painters := map[game.Kind]render.Painter{}
	for _, g := range l {
		painters[g.Rules.Spec().Kind] = g.Painter
	}
	return painters
}

// Pads returns what the bot needs of the games.
func (l List) Pads() (all []pad.Game) {
	for _, g := range l {
		all = append(all, pad.Game{Rules: g.Rules, Painter: g.Painter, Pad: g.Pad})
	}
	return all
}
