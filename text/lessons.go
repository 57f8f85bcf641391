package text

import (
	"strconv"
	"strings"

	"kickabout/game/lesson"
)

// LessonTitle names the current lesson.
func (l Language) LessonTitle(s lesson.Sheet) string {
	return l.T("learn.number", "Number", strconv.Itoa(s.Number), "Total", strconv.Itoa(s.Total))
}

// Lesson returns the task, or the verdict on the learner's turn.
func (l Language) Lesson(s lesson.Sheet) string {
	kind := string(s.Match.Kind)
	switch {
	case !s.Judged:
		return l.T("lesson." + kind + "-" + s.Name)
	case s.Miss != lesson.Passed:
		return l.T("miss." + kind + "-" + string(s.Miss))
	case s.AtEnd():
		return l.T("learn.complete")
	}
	return l.T("learn.passed")
}

// Tips returns some tips as one line.
func (l Language) Tips(tips []lesson.Tip) string {
	sentences := make([]string, len(tips))
	for i, tip := range tips {
		sentences[i] = l.T("tip." + string(tip))
	}
	return strings.Join(sentences, " ")
}
