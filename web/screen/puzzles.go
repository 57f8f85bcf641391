package screen

import (
	"strconv"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/text"
)

// PuzzleAction returns what a request comes to in a tutor.Book.
func (r Request) PuzzleAction(hello Hello) (string, error) {
	step := strconv.Itoa(r.Version) + "."
	switch {
	case r.Do == "resume" && hello.Look:
		return tutor.Look, nil
	case r.Do == "resume":
		return tutor.Resume, nil
	case r.Do == "daily":
		return tutor.Daily, nil
	case r.Do == "theme":
		return tutor.Practise + r.Move, nil
	case r.Do == "next-mistake":
		return step + tutor.Another, nil
	case r.Do == "play" && tutor.IsMove(r.Move):
		return step + r.Move, nil
	case !tutor.IsMove(r.Do):
		return step + r.Do, nil
	}
	return "", ErrUnreadable
}

// Theme is one that can be practised.
type Theme struct {
	Value  string `json:"value"`
	Name   string `json:"name"`
	Chosen bool   `json:"chosen"`
}

// Puzzle describes where someone stands in one.
func (s Sketchers) Puzzle(p tutor.Puzzle, l text.Language) (*State, error) {
	st, err := s.describe(p.Match, p.Solver.Only(), l)
	if !p.Playable() {
		st.Mover = game.Nobody
	}
	st.Version, st.Title, st.Note, st.Tip, st.Aside = p.Version, l.PuzzleTitle(p), l.PuzzleVerdict(p), l.PuzzleHelp(p), l.PuzzleStanding(p)
	st.Hint, st.Analysis = p.Pointed, p.Analysis.String()
	if st.Tip != "" && p.Hinted && !p.Over() { // a hint has the room to itself
		st.Aside = ""
	}
	if p.Refuted() || p.Verdict == tutor.Revealed {
		st.Cheer = nil // there is nothing to celebrate
	}
	ofTheBook := p.Goal != tutor.Improve
	st.Can = Possible(map[string]bool{
		"undo": p.CanUndo, "hint": p.Playable(), "retry": p.Refuted(), "reveal": !p.Over(), "analyse": p.Over(),
		"earlier": p.Shown > 0, "later": p.Shown < p.Length,
		"another": ofTheBook, "daily": ofTheBook && !p.Daily, "themes": ofTheBook, "next-mistake": p.Count > 1,
		"to-match": !ofTheBook,
	})
	st.Later = Possible(map[string]bool{"earlier": p.Length > 0, "later": p.Length > 0})
	if ofTheBook {
		st.Themes = []Theme{{tutor.AnyTheme, l.Theme(""), p.Practising == ""}}
	}
	for _, theme := range p.Themes {
		st.Themes = append(st.Themes, Theme{string(theme), l.Theme(theme), p.Practising == theme})
	}
	return st, err
}
