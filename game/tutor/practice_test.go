package tutor_test

import (
	"errors"
	"strconv"
	"testing"
	"time"

	"kickabout/game"
	quoridorbook "kickabout/game/quoridor/coach"
	"kickabout/game/tutor"
)

// onAStreak has solved one extra puzzle. All of theirs take several turns.
func onAStreak(t *testing.T) *pupil {
	p := newPupil(t, only(quoridorbook.Book(), winsIn(4)))
	p.act(tutor.Another)
	p.solve()
	return p
}

// comesBack checks that some actions lead to a position, and cost nothing.
func (p *pupil) comesBack(to string, actions ...string) {
	p.Helper()
	streak, rating := p.Streak, p.Rating
	for _, action := range actions {
		p.do(action)
	}
	if p.position() != to || p.Streak != streak || p.Rating != rating {
		p.Errorf("%q led to %s with %+v, want %s", actions, p.position(), p.Puzzle, to)
	}
}

func TestAnExtraPuzzleComesBackAndCostsNothing(t *testing.T) {
	p := onAStreak(t)
	p.act(tutor.Another)
	p.playRight()
	extra := p.position()
	p.comesBack(extra, tutor.Resume)
	p.comesBack(extra, tutor.Another)
	p.comesBack(extra, "1."+tutor.Another)
	p.comesBack(extra, tutor.Daily, tutor.Another)
	p.comesBack(extra, tutor.Practise+string(p.Theme), tutor.Practise+tutor.AnyTheme)
	p.do(tutor.Daily)
	p.now = p.now.Add(24 * time.Hour)
	p.comesBack(extra, tutor.Daily, tutor.Another)
	if p.solve(); p.Streak != 2 {
		t.Errorf("the streak is %d", p.Streak)
	}
}

func TestABounceAloneDoesNotMakeLeavingAMiss(t *testing.T) {
	p := newPupil(t, only(paperBook(), func(t tutor.Task) bool { return t.Theme == "wall" }))
	p.act(tutor.Another)
	p.act(tutor.Hint)
	before := p.Rating
	if p.try(p.Pointed); !p.CanUndo {
		t.Fatalf("the hint does not bounce, as its theme says: %s", p.notes.Own)
	}
	if p.act(tutor.Another); p.Rating != before {
		t.Errorf("the rating went from %v to %v", before, p.Rating)
	}
}

func TestTheDaysPuzzleComesBackAndCostsNothing(t *testing.T) {
	p := onAStreak(t)
	p.do(tutor.Daily)
	p.playRight()
	daily := p.position()
	p.comesBack(daily, tutor.Another, tutor.Daily)
	p.now = p.now.Add(24 * time.Hour)
	p.comesBack(daily, tutor.Resume)
	if p.do(tutor.Daily); p.position() == daily || !p.Daily || p.Streak != 1 {
		t.Errorf("the next day brought %+v", p.Puzzle)
	}
}

func TestTheDailyPuzzleIsSharedAndCountsOnce(t *testing.T) {
	mine, yours := newPupil(t, paperBook()), newPupil(t, paperBook())
	yours.now = noon.Add(11 * time.Hour)
	yours.do(tutor.Daily)
	for range 2 {
		if mine.do(tutor.Daily); !mine.Solved() && mine.position() != yours.position() {
			t.Fatalf("%s and %s", mine.notes.Own, yours.notes.Own)
		}
		mine.solve()
	}
	mine.do(tutor.Another)
	mine.solve()
	mine.now = noon.Add(13 * time.Hour)
	if mine.do(tutor.Daily); mine.Solved() || mine.position() == yours.position() || mine.Streak != 2 {
		t.Errorf("the next day: %s", mine.notes.Own)
	}
}

func TestRatingsFollowTheTriesAndAnotherFits(t *testing.T) {
	book := only(quoridorbook.Book(), func(t tutor.Task) bool { return t.Turns > 2 && t.Theme != tutor.Defence })
	strong, weak, seen := newPupil(t, book), newPupil(t, book), map[string]bool{}
	for range 12 {
		strong.act(tutor.Another)
		seen[strong.position()] = true
		strong.solve()
		weak.act(tutor.Another)
		weak.playWrong()
	}
	if len(seen) != 12 || strong.Streak != 12 || strong.Rating.Value < weak.Rating.Value+500 || strong.Difficulty < weak.Difficulty+300 {
		t.Errorf("%d puzzles; %+v against %+v", len(seen), strong.Puzzle, weak.Puzzle)
	}

	weak.do(tutor.Daily)
	before := weak.Difficulty
	weak.playWrong()
	strong.notes.Shared = weak.notes.Shared
	if strong.do(tutor.Daily); strong.Difficulty <= before {
		t.Errorf("a failed puzzle went from %v to %v", before, strong.Difficulty)
	}
	strong.solve()
	strong.do(tutor.Another)
	strong.playRight()
	strong.act(tutor.Another)
	if strong.do(tutor.Daily); !strong.Solved() || strong.Streak != 0 || strong.Best != 13 {
		t.Errorf("the daily one has reopened, or leaving one half way kept the streak: %+v", strong.Puzzle)
	}
	if _, _, err := book.Puzzle(strong.notes, strconv.Itoa(strong.Version)+".e2", noon); !errors.Is(err, game.ErrStale) {
		t.Errorf("a move in a solved puzzle: %v", err)
	}
}

func TestEachThemeCanBePractised(t *testing.T) {
	eachBook(t, func(t *testing.T, book *tutor.Book) {
		p := newPupil(t, book)
		p.do(tutor.Daily)
		for _, theme := range book.Themes {
			p.do(tutor.Practise + string(theme))
			first, firstTheme := p.position(), p.Theme
			if p.act(tutor.Another); firstTheme != theme || p.Theme != theme || p.position() == first || p.Daily {
				t.Errorf("%s brought %s, and then %+v", theme, firstTheme, p.Puzzle)
			}
		}
		if _, _, err := book.Puzzle(p.notes, tutor.Practise+"none", noon); !errors.Is(err, game.ErrStale) {
			t.Errorf("an unknown theme: %v", err)
		}
	})
}

// The history is that of a puzzle of the earlier books.
const releasedTask = `"puzzle":{"turns":2,"history":"455052227236057050530227134271025617725253600557161714533014660033354"}`

func TestTheReleasesNotesGoOn(t *testing.T) {
	for note, rating := range map[string]float64{
		`{"version":9,"streak":4,"best":6,"day":3,"extras":2,` + releasedTask +
			`,"daily":0,"steps":"","counts":true,"verdict":"fresh"}`: 1200,
		`{"version":9,"streak":4,"best":6,"day":3,"rating":{"value":1500,"deviation":90,"volatility":0.06},` + releasedTask +
			`,"difficulty":1100,"daily":0,"steps":"","tries":1,"counts":false,"verdict":"wrong"}`: 1500,
	} {
		p := newPupil(t, paperBook())
		p.notes.Own = note
		if p.do(tutor.Resume); p.Version != 9 || p.Streak != 4 || p.Best != 6 || p.TurnsLeft != 2 || p.Daily || p.Rating.Value != rating ||
			!p.Playable() || p.Verdict != tutor.Fresh {
			t.Errorf("%+v", p.Puzzle)
		}
		p.solve()
	}
}
