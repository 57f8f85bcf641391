// Package coach holds paper soccer's book of puzzles, and how they are made.
package coach

import (
	_ "embed" // the puzzles
	"slices"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/tutor"
)

//go:embed puzzles.txt
var puzzleFile string

// The themes. All but trap are told by the first turn.
const (
	shot        tutor.Theme = "shot"        // a goal in a few steps
	longShot    tutor.Theme = "long-shot"   // a goal by many bounces
	quiet       tutor.Theme = "quiet"       // one step, with no bounce
	wall        tutor.Theme = "wall"        // a bounce off the border
	retreat     tutor.Theme = "retreat"     // it ends further from the goal
	trap        tutor.Theme = "trap"        // the defender is left with a dead end or an own goal
	combination tutor.Theme = "combination" // any other
)

// Book returns the embedded puzzles, which kickabout puzzles composed.
func Book(rules *papersoccer.Rules) *tutor.Book {
	return &tutor.Book{
		Rules: rules, Tasks: tutor.ReadTasks(puzzleFile),
		Themes: []tutor.Theme{shot, longShot, tutor.Defence, quiet, wall, combination, retreat, trap},
		Recipe: tutor.Recipe{
			Wins: []int{28, 41, 20, 5}, Defences: []int{24, 6, 2}, ProofEffort: 40, ThemeOf: themeOf, Likeness: likeness,
			Player: player, Outlook: outlook,
		},
	}
}

func themeOf(s game.State, answers [][]game.Move, solution game.Line) tutor.Theme {
	const shortShot, longestAnswer = 3, 10
	before, first := s.(*papersoccer.State).Rally.Position, papersoccer.Steps(answers[0])
	after, offTheWall := before, false
	for _, step := range first {
		after.Step(step)
		start := after.Pitch.Start(pitch.Up)
		offTheWall = offTheWall || start.Bounces(after.Ball) && after.Ball != start.Ball
	}
	switch end := tutor.After(s, solution...).(*papersoccer.State); {
	case len(first) > longestAnswer:
		return ""
	case after.Ending == pitch.Goal && len(first) <= shortShot:
		return shot
	case after.Ending == pitch.Goal:
		return longShot
	case end.Rally.Ending != pitch.Goal:
		return trap
	case after.RowsUp(before.Mover) < before.RowsUp(before.Mover):
		return retreat
	case len(first) == 1:
		return quiet
	case offTheWall:
		return wall
	}
	return combination
}

// likeness lists the lines as the mover sees them, or as their mirror image if that sorts first.
func likeness(s game.State) string {
	rally := &s.(*papersoccer.State).Rally
	var seen, mirrored []rune
	for _, line := range rally.Lines {
		// In half squares, a line's middle and its slope tell it from all others.
		dx, dy := line.Step.Delta()
		x, y := 2*line.From.X()+dx-rally.Pitch.Width, 2*line.From.Y()+dy-rally.Pitch.Length-2
		if rally.Mover == pitch.Down {
			x, y = -x, -y
		}
		seen, mirrored = append(seen, lineKey(x, y, dx*dy)), append(mirrored, lineKey(-x, y, -dx*dy))
	}
	slices.Sort(seen)
	slices.Sort(mirrored)
	return min(string(seen), string(mirrored))
}

func lineKey(x, y, slope int) rune { return rune((x+16)<<7 | (y+16)<<2 | (slope + 1)) }
