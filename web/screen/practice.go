package screen

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/tutor"
	"kickabout/text"
)

// PuzzleAction returns what a request comes to in a tutor.Book.
func (r Request) PuzzleAction() (string, error) {
	step := strconv.Itoa(r.Version) + "."
	action, known := map[string]string{
		"resume": tutor.Resume, "daily": tutor.Daily, "another": step + tutor.Another, "undo": step + tutor.Undo, "play": step + r.Move,
	}[r.Do]
	if !known {
		return "", ErrUnreadable
	}
	return action, nil
}

// Learn applies a request to someone's way through the lessons.
func (r Request) Learn(p *lesson.Progress) error {
	switch r.Do {
	case "resume":
		p.Resume()
		return nil
	case "next", "retry", "again":
		return p.GoOn(r.Version)
	case "undo":
		return p.Undo(r.Version)
	case "play":
		return p.Play(r.Version, r.Move)
	case "aim":
		return p.Aim(r.Version, r.Move)
	}
	return ErrUnreadable
}

// Puzzle describes where someone stands in one.
func (s Sketchers) Puzzle(p tutor.Puzzle, l text.Language) (*State, error) {
	st, err := s.describe(p.Match, p.Solver.Only(), l)
	st.Version, st.Note = p.Version, l.N("puzzle."+p.Verdict, p.TurnsLeft)
	if p.Verdict == "fresh" { // the page says itself which way one attacks
		st.Note = l.N("screen.task", p.TurnsLeft)
	}
	st.Aside, st.Later = l.PuzzleStanding(p.Streak, p.Best, p.Rating, p.Difficulty), []string{"daily"}
	st.Can = Possible(map[string]bool{"another": true, "undo": p.CanUndo, "daily": !p.Daily})
	st.Title = l.PuzzleTitle(p.Daily)
	return st, err
}

// Lesson describes where someone stands in a course.
func (s Sketchers) Lesson(sheet lesson.Sheet, l text.Language) (*State, error) {
	st, err := s.describe(sheet.Match, lesson.Learner.Only(), l)
	st.Status = game.Running // the end of a lesson is not the end of a match
	st.Version, st.Title, st.Note = sheet.Version, l.LessonTitle(sheet), l.Lesson(sheet)
	st.Hint, st.Level = sheet.Hint, sheet.Level()
	missed := sheet.Miss != lesson.Passed
	st.Can = Possible(map[string]bool{
		"undo": sheet.CanUndo, "retry": missed, "next": sheet.Judged && !missed && !sheet.AtEnd(),
		"first-match": sheet.AtEnd(), "again": sheet.AtEnd(),
	})
	st.Later = Possible(map[string]bool{"next": !sheet.Judged})
	return st, err
}
