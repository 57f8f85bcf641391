// Package games is the one list of the games.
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

// List holds games in the order that menus show them.
type List []pad.Game

// All returns every game.
func All() List {
	paper := papersoccer.New()
	return List{
		{Rules: paper, Painter: paperpaint.Painter{}, Pad: paperpad.Pad{Rules: paper}},
		{Rules: dicesoccer.Rules{}, Painter: dicepaint.Painter{}, Pad: dicepad.Pad{}},
		{Rules: quoridor.Rules{}, Painter: quoridorpaint.Painter{}, Pad: quoridorpad.Pad{}},
		{Rules: bounceout.Rules{}, Painter: bouncepaint.Painter{}, Pad: bouncepad.Pad{}},
	}
}

// Library returns the games' rules.
func (l List) Library() (library game.Library) {
	for _, g := range l {
		library = append(library, g.Rules)
	}
	return library
}

// Painters returns the games' drawing.
func (l List) Painters() map[game.Kind]render.Painter {
	painters := map[game.Kind]render.Painter{}
	for _, g := range l {
		painters[g.Rules.Spec().Kind] = g.Painter
	}
	return painters
}
