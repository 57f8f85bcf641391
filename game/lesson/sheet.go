package lesson

import (
	"fmt"
	"slices"

	"kickabout/game"
)

// Sheet is where someone stands in a course, for any front end to show.
type Sheet struct {
	// Match holds the position. It is over once the turn has been judged, and has an Outcome only if the rules have ended it.
	Match   *game.Match
	Version int
	// Name and Number are the current lesson's. Passed counts those that have been passed, of Total.
	Name                  string
	Number, Passed, Total int
	PassedNames           []string
	Judged, CanUndo       bool
	Miss                  Miss
	// Hint is what is left of the solution, on a try after a miss.
	Hint []game.Move
	// Cursor is the choice under way that a press has left.
	Cursor string
}

// Complete reports that every lesson has been passed.
func (s Sheet) Complete() bool { return s.Passed == s.Total }

// AtEnd reports that the last lesson has just been passed, so that a match is next.
func (s Sheet) AtEnd() bool { return s.Judged && s.Miss == Passed && s.Number == s.Total }

// Level is the weakest one, against which the course ends.
func (s Sheet) Level() game.Level { return s.Match.Rules.Spec().Levels[0] }

// Sheet describes the progress.
func (p *Progress) Sheet() Sheet {
	current := p.lesson()
	state, _ := current.After(p.Moves) // they were checked when they were read or played
	m := &game.Match{Kind: p.rules.Spec().Kind, Status: game.Running, State: state, Rules: p.rules}
	s := Sheet{Match: m, Version: p.Version, Name: current.Name, Number: p.index() + 1, Total: len(p.lessons)}
	m.Players = game.Players{{Role: game.Person}, {Role: game.AI, Level: s.Level()}}
	m.ID = game.IDFor(fmt.Sprint(m.Kind, p.Current, p.Moves)) // pictures are cached by it
	m.Drafts[Learner] = p.Draft
	for _, l := range p.lessons {
		if slices.Contains(p.Passed, l.Name) {
			s.Passed, s.PassedNames = s.Passed+1, append(s.PassedNames, l.Name)
		}
	}
	if current.TurnOver(state) {
		m.Status, m.Outcome = game.Finished, state.Outcome()
		s.Judged, s.Miss = true, current.Judge(state)
		return s
	}
	played := len(p.Moves)
	s.CanUndo = played > 0 && m.Reversible()
	if p.Missed && played < len(current.Solution) && slices.Equal(p.Moves, current.Solution[:played]) {
		s.Hint = current.Solution[played:]
	}
	return s
}
