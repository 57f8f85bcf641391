package coaching

import (
	"strconv"

	"kickabout/bot/discord"
	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/render"
	"kickabout/text"
)

// Page is a place in a review: a mistake, and how many turns of its line are on the board.
type Page struct{ Mistake, Shown int }

// Review shows a page of a review, to a reader who had some seats.
func Review(p Pad, s *render.Scene, r *tutor.Review, page Page, own game.Seats) (pad.Card, error) {
	l := s.Language
	switch {
	case r == nil:
		return pad.Card{Text: l.T("coach.nothing")}, nil
	case len(r.Mistakes) == 0:
		words := l.T("coach.no-mistake")
		return pad.Card{Text: joined("\n", sides(s, r), words), Picture: new(s.Chances(r.Chances, words))}, nil
	}
	m := r.Mistakes[page.Mistake]
	past, err := m.After(s.Match, page.Shown)
	if err != nil {
		return pad.Card{}, err
	}
	fault, style := l.Fault(m.Fault, s.Flipped), p.Coaching()
	if page.Shown > 0 {
		return lineCard(style, s, past, m, page.Shown, fault), nil
	}
	say := func(name string) string { return mistakeWords(style, s, m, name, own) }
	return pad.Card{
		Text: joined("\n", sides(s, r), say(discord.Escape(l.Player(s.Match.Players[m.Mover]))), "**"+fault+"**"),
		Picture: &render.Picture{Alt: say(s.Name(m.Mover)) + " " + fault, Paint: func(c render.Canvas) {
			style.PaintMistake(c, s, past.State, m)
			s.DrawChances(c, r.Chances, m.Turn, mistakeTurns(r))
		}},
	}, nil
}

// sides has a line on how each has played.
func sides(s *render.Scene, r *tutor.Review) string {
	var lines []string
	for seat := range game.Seat(2) {
		if figures := joined(" · ", s.Language.Accuracy(r, seat), s.Language.Luck(r, seat)); figures != "" {
			lines = append(lines, "-# "+discord.Escape(s.Language.Player(s.Match.Players[seat]))+" · "+figures)
		}
	}
	if r.Rolled {
		lines = append(lines, "-# "+s.Language.T("review.luck-note"))
	}
	return joined("\n", lines...)
}

func mistakeWords(style Style, s *render.Scene, m tutor.Mistake, name string, own game.Seats) string {
	key := "coach.mistake"
	if own == m.Mover.Only() {
		key = "coach.own-mistake"
	}
	return s.Language.T(key, "Number", strconv.Itoa(m.Turn+1), "Name", name, "From", text.Percent(m.From), "To", text.Percent(m.To),
		"Played", style.Spell(s, m.Played), "Better", style.Spell(s, m.Better))
}

func mistakeTurns(r *tutor.Review) (turns []int) {
	for _, m := range r.Mistakes {
		turns = append(turns, m.Turn)
	}
	return turns
}

// lineCard shows the whole board after some turns of a mistake's line.
func lineCard(style Style, s *render.Scene, past *game.Match, m tutor.Mistake, shown int, fault string) pad.Card {
	scene, step := *s, s.Language.LineStep(m, shown)
	scene.Match = past
	scene.Notes[(int(m.Mover)+shown+1)%2] = step
	return pad.Card{Text: "**" + fault + "**\n" + step + ": " + style.Spell(s, m.Line[shown-1]), Picture: new(scene.Still(style.Painter))}
}
