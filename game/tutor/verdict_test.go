package tutor_test

import (
	"strconv"
	"testing"
	"time"

	"kickabout/game"
	"kickabout/game/papersoccer"
	soccerbook "kickabout/game/papersoccer/coach"
	"kickabout/game/tutor"
)

// stepThat plays a step that goes on with the turn, or one that ends it. It reports whether there was one.
func (s *solver) stepThat(goesOn bool) bool {
	for _, move := range s.Match.State.Legal(s.Solver) {
		if tutor.After(s.Match.State, []game.Move{move}).Waiting().Has(s.Solver) == goesOn {
			s.do(strconv.Itoa(s.Version) + "." + string(move))
			return true
		}
	}
	return false
}

func TestAVerdictGoesWithTheNextStep(t *testing.T) {
	s := &solver{T: t, book: soccerbook.Book(papersoccer.New()), now: time.Unix(1e9, 0)}
	for range s.book.Tasks {
		if s.do(tutor.Daily); s.stepThat(false) && s.Verdict == "wrong" && s.stepThat(true) {
			if s.Verdict != "fresh" {
				t.Errorf("a new try is under way, and the verdict is %s", s.Verdict)
			}
			return
		}
		s.now = s.now.Add(24 * time.Hour)
	}
	t.Fatal("no puzzle begins with both a wrong step and a bounce")
}
