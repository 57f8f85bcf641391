package offline

import (
	"cmp"
	"slices"

	"kickabout/game"
	"kickabout/game/lesson"
	"kickabout/game/tutor"
)

func (c *call) rules() (game.Rules, error) {
	return c.Library.Find(cmp.Or(c.Hello.Game, c.Library[0].Spec().Kind))
}

// learn sends the lesson as it stands with a refusal too, since another tab may have moved on.
func (c *call) learn() error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	progress, err := lesson.ReadProgress(rules, c.Saved)
	if err != nil {
		return err
	}
	progress.Pass(c.Passed)
	refusal := c.Request.Learn(progress)
	sheet := progress.Sheet()
	sheet.Match.Players[lesson.Learner] = c.host()
	c.result.Saved, c.result.Passed = progress.Note(), sheet.PassedNames
	c.result.Message.State, err = c.Sketchers.Lesson(sheet, c.language)
	return cmp.Or(err, refusal)
}

// solve gives only extra puzzles, and keeps them apart: a rating, a streak and the day's puzzle are the server's.
func (c *call) solve() error {
	rules, err := c.rules()
	if err != nil {
		return err
	}
	book := c.Books[rules.Spec().Kind]
	if book == nil {
		return game.ErrNotFound
	}
	action, err := c.puzzleAction()
	if err := cmp.Or(err, c.needEngine(rules, nil)); err != nil {
		return err
	}
	puzzle, notes, err := book.Puzzle(tutor.Notes{Own: c.Saved}, action, c.now.Wall)
	if err != nil {
		return err
	}
	puzzle.Match.Players[puzzle.Solver] = c.host()
	state, err := c.Sketchers.Puzzle(puzzle, c.language)
	state.Can = slices.DeleteFunc(state.Can, func(ability string) bool { return ability == "daily" })
	if state.Aside != "" {
		state.Aside = c.language.T("offline.puzzle")
	}
	c.result.Saved, c.result.Message.State = notes.Own, state
	return err
}

func (c *call) puzzleAction() (string, error) {
	action, err := c.Request.PuzzleAction(c.Hello)
	switch {
	case err != nil || !slices.Contains([]string{tutor.Resume, tutor.Daily, tutor.Look}, action):
		return action, err
	case c.Saved == "":
		return tutor.Another, nil
	}
	return tutor.Look, nil
}

// drill replays the mistakes of a match that the device holds.
func (c *call) drill() error {
	m, err := restore(c.Source, c.Library)
	if err != nil {
		return err
	}
	book := c.Books[m.Kind]
	if book == nil {
		return tutor.ErrNoMistakes
	}
	review, reviewErr := c.reviewOf(m)
	action, err := c.Request.PuzzleAction(c.Hello)
	if err := cmp.Or(reviewErr, err, c.needEngine(m.Rules, m.Options)); err != nil {
		return err
	}
	puzzle, note, err := book.Drill(tutor.Lesson{Match: m.Match, Review: review, Seats: m.Players.Of(holder)}, c.Saved, action)
	if err != nil {
		return err
	}
	puzzle.Match.Players = m.Players
	c.result.Saved = note
	c.result.Message.State, err = c.Sketchers.Puzzle(puzzle, c.language)
	return err
}
