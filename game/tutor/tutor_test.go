package tutor_test

import (
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/papersoccer"
	paperbook "kickabout/game/papersoccer/coach"
	"kickabout/game/quoridor"
	quoridorbook "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

func TestAReviewMarksBothSidesAlikeEachTime(t *testing.T) {
	for _, rules := range []game.Rules{papersoccer.New(), quoridor.Rules{}} {
		coach := rules.(game.Analyst)
		m := fixture.Advance(t, fixture.Start(t, rules, 2, nil), game.VeryEasy, 6, 400)
		r, err := tutor.NewReview(coach, m, func() error { return nil })
		fixture.Must(t, err)
		again, err := tutor.NewReview(coach, m, func() error { return nil })
		fixture.Must(t, err)
		if !reflect.DeepEqual(r, again) || r.Chances[len(r.Chances)-1] != float64(m.Outcome.Winner().Other()) {
			t.Errorf("%s: two reviews differ, or the chances do not end at the result: %v", m.Kind, r.Chances)
		}
		for seat := range game.Seat(2) {
			worst := r.Mistakes[r.Worst(seat.Only())]
			better := tutor.After(worst.Before, worst.Better)
			if worst.Mover != seat || worst.From < worst.To+0.1 || better.Turn() != worst.Turn+1 ||
				slices.Equal(worst.Better, worst.Played) {
				t.Errorf("%s, seat %d: %+v", m.Kind, seat, worst)
			}
		}
	}
}

// solver is a person with a book.
type solver struct {
	*testing.T
	book  *tutor.Book
	notes tutor.Notes
	now   time.Time
	tutor.Puzzle
}

func (s *solver) do(action string) {
	s.Helper()
	var err error
	s.Puzzle, s.notes, err = s.book.Puzzle(s.notes, action, s.now)
	fixture.Must(s, err)
}

// find returns a move of Quoridor that wins in time, or one that does not.
func (s *solver) find(winning bool) game.Move {
	for _, move := range s.Match.State.Legal(s.Solver) {
		wins, _, err := s.book.Judge(tutor.After(s.Match.State, []game.Move{move}), s.Solver, s.TurnsLeft-1)
		if fixture.Must(s, err); wins == winning {
			return move
		}
	}
	s.Fatalf("no such move after %s", s.Match.State.(*quoridor.State).History())
	return ""
}

func (s *solver) play(winning bool) { s.do(strconv.Itoa(s.Version) + "." + string(s.find(winning))) }

func (s *solver) another() { s.do(strconv.Itoa(s.Version) + "." + tutor.Another) }

func (s *solver) solve() {
	for !s.Solved {
		s.play(true)
	}
}

func TestEveryQuoridorPuzzleIsProvenAndTakesItsTurns(t *testing.T) {
	book := quoridorbook.Book()
	for day, task := range book.Tasks {
		s := &solver{T: t, book: book, now: time.Unix(int64(len(book.Tasks)+day)*86400, 0)}
		s.do(tutor.Daily)
		start := s.Match.State.Turn()
		if s.solve(); s.Match.State.Turn() != start+2*task.Turns-1 || start != len(strings.Fields(task.History)) {
			t.Errorf("%+v was solved at turn %d", task, s.Match.State.Turn())
		}
	}
}

func TestRatingsFollowTheTriesAndAnotherFits(t *testing.T) {
	strong := &solver{T: t, book: quoridorbook.Book(), now: time.Unix(1e9, 0)}
	weak, seen := *strong, map[string]bool{}
	for range 6 {
		strong.another()
		seen[strong.Match.State.(*quoridor.State).History()] = true
		strong.solve()
		weak.another()
		weak.play(false)
	}
	if len(seen) != 6 || strong.Streak != 6 || strong.Rating.Value < weak.Rating.Value+500 || strong.Difficulty < weak.Difficulty+300 {
		t.Errorf("%d puzzles; %+v against %+v", len(seen), strong.Puzzle, weak.Puzzle)
	}

	weak.do(tutor.Daily)
	before := weak.Difficulty
	weak.play(false)
	strong.notes.Shared = weak.notes.Shared
	if strong.do(tutor.Daily); strong.Difficulty <= before {
		t.Errorf("a failed puzzle went from %v to %v", before, strong.Difficulty)
	}
	strong.solve()
	strong.do(tutor.Another)
	strong.play(true)
	strong.another()
	if strong.do(tutor.Daily); !strong.Solved || strong.Streak != 0 || strong.Best != 7 {
		t.Errorf("the daily one has reopened, or leaving one half way kept the streak: %+v", strong.Puzzle)
	}
	if _, _, err := strong.book.Puzzle(strong.notes, strconv.Itoa(strong.Version)+".e2", strong.now); !errors.Is(err, game.ErrStale) {
		t.Errorf("a move in a solved puzzle: %v", err)
	}
}

func TestTheFirstReleasesNoteGoesOn(t *testing.T) {
	book := paperbook.Book(papersoccer.New())
	note := `{"version":9,"streak":4,"best":6,"day":3,"extras":2,"puzzle":{"turns":2,"history":"` + book.Tasks[0].History +
		`"},"daily":0,"steps":"","counts":true,"verdict":"fresh"}`
	s := &solver{T: t, book: book, notes: tutor.Notes{Own: note}, now: time.Unix(1e9, 0)}
	if s.do(tutor.Resume); s.Version != 9 || s.Streak != 4 || s.Best != 6 || s.TurnsLeft != 2 || s.Daily || s.Rating.Value != 1200 {
		t.Errorf("%+v", s.Puzzle)
	}
}

func TestAStepThatLosesAtOnceIsToldApartFromAnEscape(t *testing.T) {
	s := &solver{T: t, book: paperbook.Book(papersoccer.New()), now: time.Unix(1e9, 0)}
	s.do(tutor.Daily)
	met := map[bool]int{}
	for random := fixture.Random(1); met[true] == 0 || met[false] == 0; {
		if s.Solved || s.Tries > 3 {
			s.another()
		}
		move := fixture.AnyMove(s.Match, random)
		after := tutor.After(s.Match.State, []game.Move{move}).Outcome()
		loses, tries := after != nil && after.Winner() != s.Solver, s.Tries
		if s.do(strconv.Itoa(s.Version) + "." + string(move)); s.Tries > tries {
			if met[loses]++; loses != (s.Verdict == "lost") {
				t.Fatalf("the verdict is %q, and the outcome %v", s.Verdict, after)
			}
		}
	}
}
