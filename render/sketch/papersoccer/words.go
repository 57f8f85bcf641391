package papersoccer

import (
	"strconv"
	"strings"

	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render/sketch"
	"kickabout/text"
)

// Shown leaves a goal up until the scene has a cursor or a hint for the next kick-off.
func Shown(s *sketch.Scene) *papersoccer.Rally {
	state := s.Match.State.(*papersoccer.State)
	if s.Cursor != "" || s.Hint != nil {
		return &state.Rally
	}
	return state.Shown()
}

// Spell writes steps as arrows, as they look in the scene.
func Spell(s *sketch.Scene, steps pitch.Steps) string {
	var arrows strings.Builder
	for _, d := range steps {
		if s.Flipped {
			d = d.Opposite()
		}
		arrows.WriteString(text.Arrows[d])
	}
	return arrows.String()
}

// Describe implements sketch.Sketcher.
func (Sketcher) Describe(s *sketch.Scene) string {
	state := s.Match.State.(*papersoccer.State)
	rally, bottom := Shown(s), s.Bottom()
	steps := rally.Steps()
	return s.Language.T("paper-soccer.alt", "Up", s.Written(bottom), "Down", s.Written(bottom.Other()),
		"Score", strconv.Itoa(state.Score[bottom])+":"+strconv.Itoa(state.Score[bottom.Other()]),
		"Ball", describeBall(s),
		"Lines", strconv.Itoa(len(steps)), "Turn", Spell(s, steps[len(steps)-len(rally.LatestTurn()):]))
}

func describeBall(s *sketch.Scene) string {
	rally := Shown(s)
	column, row := rally.Ball.X(), rally.Ball.Y()-1
	if s.Flipped {
		column, row = rally.Pitch.Width-column, rally.Pitch.Length-row
	}
	switch {
	case row < 0:
		return s.Language.T("paper-soccer.alt-upper-goal")
	case row > rally.Pitch.Length:
		return s.Language.T("paper-soccer.alt-lower-goal")
	}
	return s.Language.T("paper-soccer.alt-ball", "Column", strconv.Itoa(column), "Width", strconv.Itoa(rally.Pitch.Width),
		"Row", strconv.Itoa(row), "Length", strconv.Itoa(rally.Pitch.Length))
}
