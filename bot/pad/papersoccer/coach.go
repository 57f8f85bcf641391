package papersoccer

import (
	"fmt"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

func percent(chance float64) string { return fmt.Sprintf("%.0f", 100*chance) }

// Hint implements pad.Coach.
func (p Pad) Hint(s *render.Scene, budget game.Budget) pad.Card {
	state := s.Match.State.(*papersoccer.State)
	best := p.Rules.Choose(&state.Rally.Position, game.Hard, budget)
	imagined := *s.Match
	imagined.State = state.After(best.Turn)
	s.Match = &imagined
	picture := s.Still(drawing.Painter{})
	return pad.Card{Text: s.Language.T("coach.hint", "Turn", drawing.Spell(s, best.Turn), "Chance", percent(best.Score.Chance())), Picture: &picture}
}

// Review implements pad.Coach.
func (p Pad) Review(s *render.Scene, budget game.Budget) pad.Card {
	budget.Time *= 2
	review := coach.NewReview(p.Rules, s.Match, budget)
	if review == nil {
		return pad.Card{Text: s.Language.T("coach.nothing")}
	}
	key, mover := "coach.turning-point", game.Seat(review.Before.Rally.Mover)
	if review.From-review.To < 0.02 || review.Played.String() == review.Better.String() {
		key = "coach.no-mistake"
	}
	say := func(name string) string {
		return s.Language.T(key, "Number", strconv.Itoa(review.Turn+1), "Name", name, "From", percent(review.From), "To", percent(review.To),
			"Played", drawing.Spell(s, review.Played), "Better", drawing.Spell(s, review.Better))
	}
	return pad.Card{
		Text:    say(discord.Escape(s.Language.Player(s.Match.Players[mover]))),
		Picture: &render.Picture{Alt: say(s.Name(mover)), Paint: func(c render.Canvas) { drawing.Review(c, s, review) }},
	}
}
