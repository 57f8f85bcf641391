package dicesoccer

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"kickabout/game"
	"kickabout/game/lesson"
)

// Course implements lesson.Teacher.
func (Rules) Course() lesson.Course { return lesson.Course{Lessons: lessons(), Tips: tips} }

var lessons = sync.OnceValue(func() []lesson.Lesson {
	inMiddle := func(s game.State) bool { return s.(*State).Last.To.String() == "c5" }
	scored := func(s game.State) bool { return s.(*State).Last.Scored != "" }
	keeperStays := func(s game.State) bool { return len(s.(*State).Board.stepsOf(lesson.Learner, 0, 0, nil)) == 0 }
	return []lesson.Lesson{{
		Name:     "roll",
		Position: arranged(4, "c1 b2 d3 c2 a3 b4 e3 d2 c3 a2 e2", "c9 b8 d7 c8 a7 d6 e7 d8 c7 a8 e8"),
		Solution: []game.Move{Roll, "b4c5"}, Judge: lesson.Unless(inMiddle, "not-middle"),
	}, {
		Name:     "score",
		Position: arranged(5, "c1 b2 d3 c2 a3 b4 e3 d8 c3 a2 d2", "b8 b6 d7 c7 a7 d6 e7 e5 c5 a8 e6"),
		Solution: []game.Move{Roll, "d8c9"}, Judge: lesson.Unless(scored, "no-goal"),
	}, {
		Name:     "guard",
		Position: arranged(2, "c1 c2 d4 b2 a3 b4 e3 d2 c5 a4 e4", "c9 b8 d7 c8 a7 b3 e7 d8 c7 a6 e6"),
		Solution: []game.Move{Roll, "d4d5"}, Judge: lesson.Unless(keeperStays, "gap"),
	}, {
		Name:     "free",
		Position: arranged(1, "c1 b2 d3 c2 b8 b4 e3 d2 c4 a4 e4", "d8 b6 d7 c7 a7 d6 e7 e5 c5 a6 e6"),
		Solution: []game.Move{Roll, "b8c9"}, Judge: lesson.Unless(scored, "no-goal"),
	}}
})

// arranged returns a position in which seat 0 will roll a number. A team is its cells, by rising shirt number.
func arranged(roll int, teams ...string) *State {
	s := &State{Hints: true}
	for n := 0; s.chance.roll(0) != roll; n++ {
		s.chance.seed = game.Seed(strconv.Itoa(n))
	}
	for seat, team := range teams {
		for piece, name := range strings.Fields(team) {
			cell, _ := ParseCell(name)
			s.Board.Pieces[seat][piece] = cell
			s.Board.taken |= 1 << cell
		}
	}
	return s
}

// tips reads the past off the log, since a running match cannot be replayed without its seed.
func tips(m *game.Match, seat game.Seat) []lesson.Tip {
	s := m.State.(*State)
	earlier := slices.DeleteFunc(slices.Clone(m.Log[m.Given:]), func(e game.Entry) bool { return e.Seat != seat || e.Turn == s.turn })
	rolledOne := slices.ContainsFunc(earlier, func(e game.Entry) bool { return s.DieOf(e) == 1 })
	switch {
	case s.Die == 0 && s.Last != nil && s.Last.Scored != "" && s.Score[0]+s.Score[1] == 1:
		return []lesson.Tip{"three-goals"}
	case s.Mover != seat:
		return nil
	case len(earlier) == 0 && s.Die == 0:
		return []lesson.Tip{lesson.Attack, "roll"}
	case len(earlier) == 0 && s.Die == 1:
		return []lesson.Tip{lesson.Attack, "keeper"}
	case len(earlier) == 0: // the roll may have been automatic, so this may be the first that they see
		return []lesson.Tip{lesson.Attack, "shirt"}
	case s.Die == 1 && !rolledOne:
		return []lesson.Tip{"keeper"}
	}
	return nil
}
