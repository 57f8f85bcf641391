package bounceout

import (
	"kickabout/game"
	"kickabout/game/lesson"
)

// Course implements lesson.Teacher.
func (Rules) Course() lesson.Course { return lesson.Course{Lessons: lessons, Tips: tips} }

var lessons = []lesson.Lesson{
	{Name: "launch", Position: arranged(places{{0, 30}}, places{{0, -250}}), Solution: []game.Move{"0/8+0/0+0/0"}, Judge: clears},
	{Name: "aim", Position: arranged(places{{0, 40}}, places{{234, -95}}), Solution: []game.Move{"60/10+0/0+0/0"}, Judge: clears},
	{Name: "safety", Position: arranged(places{{0, 270}}, places{{-200, -100}}), Solution: []game.Move{"0/6+0/0+0/0"}, Judge: nearMiddle},
	{
		Name: "together", Position: arranged(places{{0, 30}, {-130, 0}}, places{{0, -250}, {270, 0}}),
		Solution: []game.Move{"0/10+90/10+0/0"}, Judge: clears,
	},
}

// places holds where a side's balls lie, in whole Units.
type places []Vector

// arranged returns a round in which seat 1 has chosen to stay put.
func arranged(sides ...places) *State {
	s := &State{Seats: len(sides), Locked: lesson.Learner.Other().Only()}
	for i := range s.Table {
		s.Table[i].Out = true
	}
	for seat, balls := range sides {
		for i, at := range balls {
			s.Table[BallsEach*seat+i] = Ball{At: at.scaled(Unit, 1)}
		}
	}
	return s
}

func clears(state game.State) lesson.Miss {
	s := state.(*State)
	switch {
	case lesson.Won(s):
		return lesson.Passed
	case s.Table.Left(lesson.Learner) == 0:
		return "fell"
	}
	return "still-on"
}

func nearMiddle(state game.State) lesson.Miss {
	const twoRings = Platform * 2 / 5
	switch ball := state.(*State).Table[0]; {
	case ball.Out:
		return "fell"
	case ball.At.dot(ball.At) > twoRings*twoRings:
		return "far-out"
	}
	return lesson.Passed
}

func tips(m *game.Match, seat game.Seat) (tips []lesson.Tip) {
	s := m.State.(*State)
	allIn := func(t *Table) bool {
		for other := range game.Seat(s.Seats) {
			if t.Left(other) < BallsEach {
				return false
			}
		}
		return true
	}
	switch {
	case !m.Waiting().Has(seat):
		return nil
	case s.Round == 0:
		return []lesson.Tip{"aim"}
	case s.Round == 1:
		tips = append(tips, "launch")
	}
	if allIn(&s.Last.From) && !allIn(&s.Table) {
		tips = append(tips, "ball-out")
	}
	return tips
}
