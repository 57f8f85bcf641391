// Package lesson teaches a game by doing: a few lessons of one turn each, and tips during a first match.
// Each game keeps its Course in its own folder. The words are in the catalog.
package lesson

import "kickabout/game"

// Learner is the seat of whoever takes a lesson. It plays from the bottom.
const Learner game.Seat = 0

// Teacher is Rules with a course.
type Teacher interface{ Course() Course }

// Course is what a game teaches a newcomer.
type Course struct {
	Lessons []Lesson
	// Tips returns what a seat meets for the first time in a running match, which may lack its secrets.
	Tips func(m *game.Match, seat game.Seat) []Tip
}

// Lesson is a position in which the learner has one turn to reach an aim.
type Lesson struct {
	// Name is stored with a person's progress. The task's text is lesson.GAME-NAME.
	Name     string
	Position game.State
	Solution []game.Move
	// Judge is given the position after the turn.
	Judge func(game.State) Miss
}

// Miss says how a turn has failed. Its text is miss.GAME-MISS.
type Miss string

// Passed is no miss.
const Passed Miss = ""

// Unless returns a Judge that finds one miss in every position but those that reach an aim.
func Unless(reached func(game.State) bool, miss Miss) func(game.State) Miss {
	return func(s game.State) Miss {
		if reached(s) {
			return Passed
		}
		return miss
	}
}

// Won reports that the learner has won the match.
func Won(s game.State) bool { return s.Outcome() != nil && s.Outcome().Winner() == Learner }

// After returns the position after some of the learner's moves.
func (l Lesson) After(moves []game.Move) (game.State, error) {
	s := l.Position.Clone()
	for _, move := range moves {
		if l.TurnOver(s) {
			return nil, game.ErrNotYourTurn
		}
		if err := s.Play(Learner, move); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// TurnOver reports that a position is ready to be judged.
func (l Lesson) TurnOver(s game.State) bool { return s.Turn() != l.Position.Turn() }
