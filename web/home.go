package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/render/sketch"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
	"kickabout/web/screen"
)

// hall is what the home page shows.
type hall struct {
	// Release is the stamp of the server's page.
	Release  string          `json:"release"`
	You      you             `json:"you"`
	Own      []screen.Listed `json:"own"`
	Finished []screen.Listed `json:"finished"`
	Courses  []course        `json:"courses"`
	Puzzles  []daysPuzzle    `json:"puzzles"`
	Seeks    []listedSeek    `json:"seeks"`
	Public   []screen.Listed `json:"public"`
	// Events is nil outside a server.
	Events []listedEvent `json:"events,omitzero"`
	// Programs holds the names of some that are connected.
	Programs []string `json:"programs"`
}

type course struct {
	Game   game.Kind `json:"game"`
	Passed int       `json:"passed"`
	Total  int       `json:"total"`
	// Names holds those of the lessons that are passed.
	Names []string `json:"names,omitempty"`
}

func courseOf(sheet lesson.Sheet) course {
	return course{sheet.Match.Kind, sheet.Passed, sheet.Total, sheet.PassedNames}
}

type daysPuzzle struct {
	Game     game.Kind        `json:"game"`
	Board    sketch.Miniature `json:"board"`
	Flipped  bool             `json:"flipped"`
	Solved   bool             `json:"solved"`
	Standing string           `json:"standing"`
}

// listedSeek holds the terms that meet someone's seek.
type listedSeek struct {
	Game        game.Kind `json:"game"`
	Clock       string    `json:"clock"`
	TurnSeconds int       `json:"turnSeconds"`
	Casual      bool      `json:"casual"`
	Terms       string    `json:"terms"`
}

type listedEvent struct {
	ID    game.ID `json:"id"`
	Title string  `json:"title"`
	Terms string  `json:"terms"`
}

const listedEach = 10

func (s *Site) hall(ctx context.Context, f *form) (hall, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return hall{}, err
	}
	out := hall{Release: releaseStamp(), Courses: []course{}, Puzzles: []daysPuzzle{}, Seeks: []listedSeek{}, Programs: []string{}}
	for _, add := range []func(context.Context, access.Asker, text.Language, *hall) error{s.addOwn, s.addPractice, s.addOthers, s.addClub} {
		if err := add(ctx, who, f.language(), &out); err != nil {
			return hall{}, err
		}
	}
	return out, nil
}

func (s *Site) addOwn(ctx context.Context, who access.Asker, l text.Language, out *hall) error {
	own, ownErr := s.Service.Matches.Own(ctx, who)
	finished, finishedErr := s.Service.Matches.History(ctx, who, listedEach)
	profile, profileErr := s.Service.People.Settings(ctx, who)
	out.You, out.Own, out.Finished = describeYou(who, profile), s.list(l, own), s.list(l, finished)
	return cmp.Or(ownErr, finishedErr, profileErr)
}

func (s *Site) addPractice(ctx context.Context, who access.Asker, l text.Language, out *hall) error {
	sheets, lessonsErr := s.Service.Lessons.Overview(ctx, who)
	for _, sheet := range sheets {
		out.Courses = append(out.Courses, courseOf(sheet))
	}
	puzzles, puzzlesErr := s.Service.Puzzles.Today(ctx, who)
	for _, p := range puzzles {
		out.Puzzles = append(out.Puzzles, daysPuzzle{
			Game: p.Match.Kind, Board: s.Sketchers.Miniature(p.Match), Flipped: p.Solver == 1, Solved: p.Solved(),
			Standing: l.T("home.puzzle-standing", "Rating", text.Rating(p.Rating), "Streak", strconv.Itoa(p.Streak)),
		})
	}
	return cmp.Or(lessonsErr, puzzlesErr)
}

func (s *Site) addOthers(ctx context.Context, who access.Asker, l text.Language, out *hall) error {
	span := lobby.Span{Limit: listedEach}
	near, nearErr := s.Service.Lobby.Nearby(ctx, who, span)
	running, runningErr := s.Service.Lobby.Public(ctx, who, "", game.Running, span)
	seen := map[game.ID]bool{}
	out.Public = s.list(l, slices.DeleteFunc(slices.Concat(near.Matches, running.Matches), func(v *access.View) bool {
		again := seen[v.ID]
		seen[v.ID] = true
		return again || v.Own != 0 || v.Seek != nil || v.Status == game.Open && v.Players.With(game.Vacant) == 0
	}))
	seeks, seeksErr := s.Service.Lobby.Seekers(ctx, who, listedEach)
	for _, w := range seeks {
		clock, _ := game.ParseClock(w.Clock) // it is a stored match's
		out.Seeks = append(out.Seeks, listedSeek{w.Kind, w.Clock, int(w.TurnTime.Seconds()), w.Casual, l.Pace(w.TurnTime, clock)})
	}
	return cmp.Or(nearErr, runningErr, seeksErr)
}

func (s *Site) addClub(ctx context.Context, who access.Asker, l text.Language, out *hall) error {
	programs, programsErr := s.Service.Programs.Find(ctx, "", listedEach)
	for _, p := range programs {
		if p.Online {
			out.Programs = append(out.Programs, p.Name)
		}
	}
	cups, cupsErr := s.Service.Cups.Nearby(ctx, who)
	if who.Place.Community != "" {
		out.Events = []listedEvent{}
	}
	for _, t := range cups {
		out.Events = append(out.Events, listedEvent{t.ID, l.Event(t), l.EventTerms(t)})
	}
	return cmp.Or(programsErr, cupsErr)
}
