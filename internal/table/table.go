// Package table holds the use cases that every front end shares. Each call takes who is
// asking and returns what they may see, so access and secrecy are decided here and nowhere else.
package table

import (
	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/live"
	"kickabout/store"
)

// Database is what a front end is handed in order to set a table up. It has no other use for it.
type Database = store.Store

// Table is all the use cases.
type Table struct {
	Matches  Matches
	Lobby    Lobby
	Cups     Cups
	Ladder   Ladder
	Coach    Coach
	Puzzles  Puzzles
	People   People
	Clubs    Clubs
	Honours  Honours
	Boards   Boards
	Passes   Passes
	Programs Programs
	Live     *live.Hub
	Library  game.Library
}

// core is what the use cases share.
type core struct {
	service *game.Service
	books   map[game.Kind]*tutor.Book
	db      *Database
	hub     *live.Hub
}

// New returns a table for a service that is not in use yet. Matches and Lobby do without the database.
func New(service *game.Service, db *Database, books map[game.Kind]*tutor.Book) *Table {
	c := &core{service, books, db, live.New(service)}
	reviews, _ := lru.New[game.ID, *tutor.Review](keptReviews) // only a size below 1 fails
	return &Table{
		Matches: Matches{c}, Lobby: Lobby{c}, Cups: Cups{c}, Ladder: Ladder{c}, Coach: Coach{c, reviews},
		Puzzles: Puzzles{c}, People: People{c}, Clubs: Clubs{c}, Honours: Honours{c},
		Boards: Boards{c, db}, Passes: Passes{c}, Programs: Programs{c}, Live: c.hub, Library: service.Library,
	}
}
