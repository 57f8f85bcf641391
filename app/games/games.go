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
	"kickabout/render/sketch"
	bouncesketch "kickabout/render/sketch/bounceout"
	dicesketch "kickabout/render/sketch/dicesoccer"
	papersketch "kickabout/render/sketch/papersoccer"
	quoridorsketch "kickabout/render/sketch/quoridor"
)

// Entry is all the parts of one game.
type Entry struct {
	Rules    game.Rules
	Sketcher sketch.Sketcher
	Book     *tutor.Book // nil without puzzles
	Chat
}

// List holds games in the order that menus show them.
type List []Entry

// All returns every game.
func All() List {
	paper := papersoccer.New()
	return List{
		entry(paper, papersketch.Sketcher{}, papercoach.Book(paper)),
		entry(dicesoccer.Rules{}, dicesketch.Sketcher{}, nil),
		entry(quoridor.Rules{}, quoridorsketch.Sketcher{}, quoridorcoach.Book()),
		entry(bounceout.Rules{}, bouncesketch.Sketcher{}, nil),
	}
}

func entry(rules game.Rules, sketcher sketch.Sketcher, book *tutor.Book) Entry {
	return Entry{rules, sketcher, book, chatOf(rules.Spec().Kind)}
}

// Library returns the games' rules.
func (l List) Library() (library game.Library) {
	for _, g := range l {
		library = append(library, g.Rules)
	}
	return library
}

// Sketchers returns what the page needs of the games.
func (l List) Sketchers() map[game.Kind]sketch.Sketcher {
	sketchers := map[game.Kind]sketch.Sketcher{}
	for _, g := range l {
		sketchers[g.Rules.Spec().Kind] = g.Sketcher
	}
	return sketchers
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
