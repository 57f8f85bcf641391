// Package service gathers the use cases that all front ends share. Each takes who is asking, checks that once,
// commits in one transaction, and returns a view without secrets. The folders below hold them by noun.
package service

import (
	"kickabout/game"
	"kickabout/service/boards"
	"kickabout/service/clock"
	"kickabout/service/clubs"
	"kickabout/service/coach"
	"kickabout/service/cups"
	"kickabout/service/internal/core"
	"kickabout/service/live"
	"kickabout/service/lobby"
	"kickabout/service/matches"
	"kickabout/service/people"
	"kickabout/service/pushes"
	"kickabout/service/together"
)

// Config sets up a Service.
type Config = core.Config

// Service is all the use cases.
type Service struct {
	Matches  matches.Matches
	Lobby    lobby.Lobby
	Cups     cups.Cups
	Clubs    clubs.Clubs
	Honours  clubs.Honours
	Posts    clubs.Posts
	Regulars clubs.Regulars
	People   people.People
	Ladder   people.Ladder
	Passes   people.Passes
	SignIns  people.SignIns
	Pushes   pushes.Pushes
	Programs people.Programs
	Coach    coach.Coach
	Puzzles  coach.Puzzles
	Lessons  coach.Lessons
	Boards   boards.Boards
	Quota    boards.Quota
	Upkeep   matches.Upkeep
	Clock    *clock.Clock
	Live     *live.Hub
	Library  game.Library
	Together together.Together
}

// New returns a service. Deadlines and the AI wait for Clock.Run, pushes for Pushes.Run,
// and news from other processes for Live.Run.
func New(config Config) *Service {
	c := core.New(config)
	s := &Service{
		Lobby: lobby.New(c), Cups: cups.New(c), Clock: clock.New(c),
		Live: c.Hub, Library: c.Library,
	}
	s.Matches, s.Upkeep = matches.New(c)
	s.Clubs, s.Honours = clubs.New(c)
	s.Posts, s.Regulars = clubs.NewFrontDoor(c)
	s.People, s.Ladder, s.Passes, s.Programs = people.New(c)
	s.SignIns = people.NewSignIns(c)
	s.Pushes = pushes.New(c)
	s.Coach, s.Puzzles = coach.New(c)
	s.Lessons = coach.NewLessons(c)
	s.Boards, s.Quota = boards.New(c)
	s.Together = together.New(c, s.Lobby)
	return s
}
