package quoridor

import (
	"slices"
	"sync"

	"kickabout/game"
	"kickabout/game/lesson"
)

// Course implements lesson.Teacher.
func (Rules) Course() lesson.Course { return lesson.Course{Lessons: lessons(), Tips: tips} }

var lessons = sync.OnceValue(func() []lesson.Lesson {
	nearer := func(s game.State) bool { return s.(*State).Distance(lesson.Learner) == 1 }
	held := func(s game.State) bool { return s.(*State).Distance(lesson.Learner.Other()) > 1 }
	fencedOff := arranged("e8", "c4", "b8h", "d8h")
	return []lesson.Lesson{
		{Name: "race", Position: arranged("e8", "c3"), Solution: []game.Move{"e9"}, Judge: lesson.Unless(lesson.Won, "not-home")},
		{Name: "detour", Position: fencedOff, Solution: []game.Move{"f8"}, Judge: lesson.Unless(nearer, "long-way")},
		{Name: "jump", Position: arranged("e7", "e8"), Solution: []game.Move{"e9"}, Judge: lesson.Unless(lesson.Won, "no-jump")},
		{Name: "fence", Position: arranged("e6", "e2"), Solution: []game.Move{"e1h"}, Judge: lesson.Unless(held, "not-held")},
	}
})

// arranged returns a position with seat 0 to move, and the other side's fences.
func arranged(own, other string, fences ...game.Move) *State {
	s := Rules{}.Start(game.Setup{}).(*State)
	for _, fence := range fences {
		s.Mover = 1
		_ = s.Play(1, fence) // the lessons' test would fail without it
	}
	for seat, square := range []string{own, other} {
		action, _ := ParseAction(square)
		s.Pawns[seat] = action.To
	}
	s.trail = nil
	return s
}

var occasions = []lesson.Occasion{
	{Tip: lesson.Attack, Holds: lesson.Always},
	{Tip: "far-row", Holds: lesson.Always},
	{Tip: "fence", Holds: func(s game.State) bool { return len(s.(*State).Placed) > 0 }},
	{Tip: "jump", Holds: canReach(func(rows, files int) bool { return rows == 2 || files == 2 })},
	{Tip: "sidestep", Holds: canReach(func(rows, files int) bool { return rows == 1 && files == 1 })},
	{Tip: "last-fence", Holds: func(s game.State) bool { return s.(*State).Stock[s.(*State).Mover] == 1 }},
}

// canReach holds where the mover's pawn has a move of some distance.
func canReach(distance func(rows, files int) bool) func(game.State) bool {
	return func(state game.State) bool {
		s := state.(*State)
		from := s.Pawns[s.Mover]
		return slices.ContainsFunc(s.PawnMoves(nil), func(to Square) bool {
			rows, files := to.Row()-from.Row(), to.File()-from.File()
			return distance(max(rows, -rows), max(files, -files))
		})
	}
}

func tips(m *game.Match, seat game.Seat) []lesson.Tip {
	return lesson.FirstOccasions(m, seat, occasions)
}
