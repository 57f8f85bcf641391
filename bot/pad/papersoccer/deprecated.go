package papersoccer

import (
	"time"

	"kickabout/bot/pad"
	"kickabout/bot/pad/lesson"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
)

// Hint asks the tutor and shows the answer.
//
// Deprecated: The bot asks the tutor itself.
func (p Pad) Hint(s *render.Scene, _ game.Budget) pad.Card {
	return lesson.Hint(p, s, tutor.Advise(p.Rules, s.Match))
}

// Review asks the tutor and shows the worst mistake.
//
// Deprecated: The bot asks the tutor itself.
func (p Pad) Review(s *render.Scene, _ game.Budget) pad.Card {
	review, worst := tutor.NewReview(p.Rules, s.Match), 0
	if review != nil {
		worst = review.Worst(0)
	}
	return lesson.Review(p, s, review, worst, 0)
}

// Puzzle asks the tutor and shows the answer.
//
// Deprecated: The bot asks the tutor itself.
func (p Pad) Puzzle(v *pad.View, note, action string, now time.Time) (pad.Card, string, error) {
	puzzle, notes, err := p.Lessons().Book().Puzzle(tutor.Notes{Own: note}, action, now)
	if err != nil {
		return pad.Card{}, "", err
	}
	puzzle.Match.Players[puzzle.Solver] = v.Match.Players[0]
	return lesson.Puzzle(p, v.Language, puzzle, v.ID), notes.Own, nil
}
