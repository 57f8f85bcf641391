package screen

import (
	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/text"
)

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
