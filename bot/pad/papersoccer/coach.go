package papersoccer

import (
	"fmt"
	"strconv"

	"kickabout/bot/internal/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/coach"
	"kickabout/game/papersoccer/pitch"
	"kickabout/internal/tutor"
	"kickabout/render"
	drawing "kickabout/render/papersoccer"
)

func percent(chance float64) string { return fmt.Sprintf("%.0f", 100*chance) }

func steps(moves []game.Move) (all pitch.Steps) {
	for _, move := range moves {
		step, _ := pitch.ParseDigits(string(move)) // the tutor wrote it
		all = append(all, step...)
	}
	return all
}

// HintCard shows a hint.
func (Pad) HintCard(s *render.Scene, hint tutor.Hint) pad.Card {
	imagined := *s.Match
	imagined.State = hint.After
	s.Match = &imagined
	picture := s.Still(drawing.Painter{})
	words := s.Language.T("coach.hint", "Turn", drawing.Spell(s, steps(hint.Moves)), "Chance", percent(hint.Chance))
	return pad.Card{Text: words, Picture: &picture}
}

// ReviewCard shows a review.
func (Pad) ReviewCard(s *render.Scene, r *tutor.Review) pad.Card {
	if r == nil {
		return pad.Card{Text: s.Language.T("coach.nothing")}
	}
	drawn := &coach.Review{
		Chances: r.Chances, Turn: r.Turn, Before: r.Before.(*papersoccer.State),
		Played: steps(r.Played), Better: steps(r.Better), From: r.From, To: r.To,
	}
	key := "coach.no-mistake"
	if r.Mistake {
		key = "coach.turning-point"
	}
	say := func(name string) string {
		return s.Language.T(key, "Number", strconv.Itoa(r.Turn+1), "Name", name, "From", percent(r.From), "To", percent(r.To),
			"Played", drawing.Spell(s, drawn.Played), "Better", drawing.Spell(s, drawn.Better))
	}
	return pad.Card{
		Text:    say(discord.Escape(s.Language.Player(s.Match.Players[r.Mover]))),
		Picture: &render.Picture{Alt: say(s.Name(r.Mover)), Paint: func(c render.Canvas) { drawing.Review(c, s, drawn) }},
	}
}
