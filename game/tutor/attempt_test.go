package tutor_test

import (
	"testing"
	"time"

	"kickabout/game/quoridor"
	quoridorbook "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

// onAStreak has solved one extra puzzle.
func onAStreak(t *testing.T) *solver {
	s := &solver{T: t, book: quoridorbook.Book(), now: time.Unix(1e9, 0)}
	s.another()
	s.solve()
	return s
}

func (s *solver) history() string { return s.Match.State.(*quoridor.State).History() }

// comesBack checks that some actions lead to a position, and cost nothing.
func (s *solver) comesBack(to string, actions ...string) {
	s.Helper()
	streak, rating := s.Streak, s.Rating
	for _, action := range actions {
		s.do(action)
	}
	if s.history() != to || s.Streak != streak || s.Rating != rating {
		s.Errorf("%q led to %s with %+v, want %s", actions, s.history(), s.Puzzle, to)
	}
}

func TestAnExtraPuzzleComesBackAndCostsNothing(t *testing.T) {
	s := onAStreak(t)
	s.another()
	s.play(true)
	extra := s.history()
	s.comesBack(extra, tutor.Resume)
	s.comesBack(extra, tutor.Another)
	s.comesBack(extra, "1."+tutor.Another)
	s.comesBack(extra, tutor.Daily, tutor.Another)
	s.do(tutor.Daily)
	s.now = s.now.Add(24 * time.Hour)
	s.comesBack(extra, tutor.Daily, tutor.Another)
	if s.solve(); s.Streak != 2 {
		t.Errorf("the streak is %d", s.Streak)
	}
}

func TestTheDaysPuzzleComesBackAndCostsNothing(t *testing.T) {
	s := onAStreak(t)
	s.do(tutor.Daily)
	s.play(true)
	daily := s.history()
	s.comesBack(daily, tutor.Another, tutor.Daily)
	s.now = s.now.Add(24 * time.Hour)
	s.comesBack(daily, tutor.Resume)
	if s.do(tutor.Daily); s.history() == daily || !s.Daily || s.Streak != 1 {
		t.Errorf("the next day brought %+v", s.Puzzle)
	}
}
