package papersoccer

import (
	"sync"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/papersoccer/pitch"
)

// Course implements lesson.Teacher.
func (*Rules) Course() lesson.Course { return lesson.Course{Lessons: lessons(), Tips: tips} }

var lessons = sync.OnceValue(func() []lesson.Lesson {
	const n, ne, e, s, w, nw = pitch.N, pitch.NE, pitch.E, pitch.S, pitch.W, pitch.NW
	after := func(steps ...pitch.Direction) *State { return NewState(pitch.Variant{Size: pitch.Small}).After(steps) }
	return []lesson.Lesson{
		{Name: "score", Position: after(ne, nw, nw, ne), Solution: Moves(n), Judge: scores},
		{Name: "bounce", Position: after(n, n, nw, ne, s, e), Solution: Moves(nw, n), Judge: scores},
		{Name: "border", Position: after(w, n, nw, n), Solution: Moves(ne, ne), Judge: scores},
		{Name: "stuck", Position: after(e, n, ne, ne, nw, s), Solution: Moves(w), Judge: survives},
	}
})

func scores(s game.State) lesson.Miss {
	if s.Outcome() == nil {
		return "no-goal"
	}
	return survives(s)
}

// survives knows no own goal, because no lesson has the ball within a turn of one.
func survives(s game.State) lesson.Miss {
	if s.(*State).Rally.Ending == pitch.Stuck {
		return "stuck"
	}
	return lesson.Passed
}

var occasions = []lesson.Occasion{
	{Tip: lesson.Attack, Holds: lesson.Always},
	{Tip: "draw-line", Holds: lesson.Always},
	{Tip: "bounce", Holds: func(s game.State) bool {
		rally := &s.(*State).Rally
		return len(rally.Lines) > 0 && rally.Lines[len(rally.Lines)-1].By == rally.Mover
	}},
	{Tip: "can-score", Holds: oneStepFrom(pitch.Goal)},
	{Tip: "dead-end", Holds: oneStepFrom(pitch.Stuck)},
	{Tip: "own-goal", Holds: oneStepFrom(pitch.OwnGoal)},
	{Tip: "two-goals", Holds: func(s game.State) bool { return s.(*State).Previous != nil }},
}

func oneStepFrom(ending pitch.Ending) func(game.State) bool {
	return func(s game.State) bool {
		for d := range pitch.Direction(8) {
			if after := s.(*State).Rally.Position; after.Can(d) {
				if after.Step(d); after.Ending == ending {
					return true
				}
			}
		}
		return false
	}
}

func tips(m *game.Match, seat game.Seat) []lesson.Tip {
	return lesson.FirstOccasions(m, seat, occasions)
}
