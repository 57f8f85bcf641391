// Package games is the one list of the games.
package games

import (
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
	Rules   game.Rules
	Painter render.Painter
	Book    *tutor.Book // nil without puzzles
}

// List holds games in the order that menus show them.
type List []Entry

// All returns every game.
func All() List {
	paper := papersoccer.New()
	return List{
		{paper, paperpaint.Painter{}, papercoach.Book(paper)},
		{dicesoccer.Rules{}, dicepaint.Painter{}, nil},
		{quoridor.Rules{}, quoridorpaint.Painter{}, quoridorcoach.Book()},
		{bounceout.Rules{}, bouncepaint.Painter{}, nil},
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
