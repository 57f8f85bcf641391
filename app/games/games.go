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
	papercoach "kickabout/game/papersoccer/coach"
	"kickabout/game/quoridor"
	quoridorcoach "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
	"kickabout/render"
	bouncepaint "kickabout/render/bounceout"
	dicepaint "kickabout/render/dicesoccer"
	paperpaint "kickabout/render/papersoccer"
	quoridorpaint "kickabout/render/quoridor"
)

// Entry is all the parts of one game.
type Entry struct {
	pad.Game
	Book *tutor.Book // nil without puzzles
}

// List holds games in the order that menus show them.
type List []Entry

// All returns every game.
func All() List {
	paper := papersoccer.New()
	return List{
		{pad.Game{Rules: paper, Painter: paperpaint.Painter{}, Pad: paperpad.Pad{}}, papercoach.Book(paper)},
		{pad.Game{Rules: dicesoccer.Rules{}, Painter: dicepaint.Painter{}, Pad: dicepad.Pad{}}, nil},
		{pad.Game{Rules: quoridor.Rules{}, Painter: quoridorpaint.Painter{}, Pad: quoridorpad.Pad{}}, quoridorcoach.Book()},
		{pad.Game{Rules: bounceout.Rules{}, Painter: bouncepaint.Painter{}, Pad: bouncepad.Pad{}}, nil},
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

// Books returns the puzzles of the games that have any.
func (l List) Books() map[game.Kind]*tutor.Book {
	books := map[game.Kind]*tutor.Book{}
	for _, g := range l {
		if g.Book != nil {
			books[g.Rules.Spec().Kind] = g.Book
		}
	}
	return books
}

// Pads returns what the bot needs of the games.
func (l List) Pads() (pads []pad.Game) {
	for _, g := range l {
		pads = append(pads, g.Game)
	}
	return pads
}
