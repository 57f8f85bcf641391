package papersoccer

import (
	"time"

	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

// Hint asks the tutor and shows the answer.
//
// Deprecated: Use Tutor and HintCard.
func (p Pad) Hint(s *render.Scene, budget game.Budget) pad.Card {
	coach, _ := p.Tutor()
	return p.HintCard(s, coach.Hint(s.Match, budget))
}

// Review asks the tutor and shows the answer.
//
// Deprecated: Use Tutor and ReviewCard.
func (p Pad) Review(s *render.Scene, budget game.Budget) pad.Card {
	coach, _ := p.Tutor()
	return p.ReviewCard(s, coach.Review(s.Match, budget))
}

// Puzzle asks the tutor and shows the answer.
//
// Deprecated: Use Tutor and PuzzleCard.
func (p Pad) Puzzle(v *pad.View, note, action string, now time.Time) (pad.Card, string, error) {
	_, puzzler := p.Tutor()
	puzzle, note, err := puzzler.Puzzle(note, action, now)
	if err != nil {
		return pad.Card{}, "", err
	}
	puzzle.Match.Players[puzzle.Solver] = v.Match.Players[0]
	return p.PuzzleCard(v.Language, puzzle, v.ID), note, nil
}
