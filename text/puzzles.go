package text

import (
	"fmt"
	"strconv"
	"strings"

	"kickabout/game/tutor"
)

// Theme names a puzzle's idea, or all of them for "".
func (l Language) Theme(theme tutor.Theme) string {
	if theme == "" {
		return l.T("puzzle.any-theme")
	}
	return l.T("theme." + string(theme))
}

// PuzzleTitle says which kind of puzzle it is.
func (l Language) PuzzleTitle(p tutor.Puzzle) string {
	switch {
	case p.Goal == tutor.Improve:
		return l.T("puzzle.mistake", "Number", strconv.Itoa(p.Number), "Last", strconv.Itoa(p.Count))
	case p.Daily:
		return l.T("puzzle.daily")
	case p.Practising != "" && p.Practising == p.Theme:
		return l.Theme(p.Theme)
	}
	return l.T("puzzle.extra")
}

// PuzzleTask says in two or three words what a puzzle asks for.
func (l Language) PuzzleTask(p tutor.Puzzle) string {
	return l.N("puzzle.task-"+string(p.Goal), p.TurnsLeft)
}

// PuzzleVerdict says how someone stands in a puzzle.
func (l Language) PuzzleVerdict(p tutor.Puzzle) string {
	switch p.Verdict {
	case tutor.Fresh:
		return l.N("puzzle.fresh-"+string(p.Goal), p.TurnsLeft)
	case tutor.Wrong:
		return l.T("puzzle.wrong-" + string(p.Goal))
	case tutor.Punished:
		return l.N("puzzle.punished", p.WinsIn)
	case tutor.Revealed:
		return l.T("puzzle.revealed", "Number", strconv.Itoa(p.Shown), "Last", strconv.Itoa(p.Length))
	}
	return l.N("puzzle."+string(p.Verdict), p.TurnsLeft)
}

// PuzzleHelp is what goes under the verdict: the theme's hint or name, what was wrong in the match, or a word for a newcomer.
func (l Language) PuzzleHelp(p tutor.Puzzle) string {
	switch {
	case p.Goal == tutor.Improve && (p.Over() || p.Hinted):
		return l.T("puzzle.in-the-match") + " " + l.Fault(p.Fault, p.Solver == 1)
	case p.Over() && p.Theme != "":
		return l.T("puzzle.theme", "Name", l.Theme(p.Theme))
	case p.Hinted && p.Verdict == tutor.Fresh && p.Opening && !p.CanUndo && p.Theme != "":
		return "💡 " + l.T("clue."+string(p.Theme))
	case p.Hinted && p.Playable() && p.Pointed == nil && !p.CanUndo:
		return "💡 " + l.T("puzzle.hint-again")
	case p.Newcomer && p.Daily && p.Playable() && p.Difficulty > tutor.Gentle:
		return l.T("puzzle.newcomer")
	}
	return ""
}

// PuzzleStanding gives someone's streak and rating, and the puzzle's. One's own mistakes have none.
func (l Language) PuzzleStanding(p tutor.Puzzle) string {
	if p.Goal == tutor.Improve {
		return ""
	}
	return strings.Join([]string{
		l.T("puzzle.streak", "Streak", strconv.Itoa(p.Streak), "Best", strconv.Itoa(p.Best)),
		l.T("puzzle.ratings", "Own", Rating(p.Rating), "Puzzle", fmt.Sprintf("%.0f", p.Difficulty)),
	}, " · ")
}
