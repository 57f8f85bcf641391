// Package papersoccer draws paper soccer and its coach's review.
package papersoccer

import (
	"strconv"
	"strings"

	"kickabout/game/tutor"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render"
	"kickabout/text"
)

// Painter implements render.Painter.
type Painter struct{}

// shown leaves a goal up until the scene has a cursor or a hint for the next kick-off.
func shown(s *render.Scene) *papersoccer.Rally {
	state := s.Match.State.(*papersoccer.State)
	if s.Cursor != "" || s.Hint != nil {
		return &state.Rally
	}
	return state.Shown()
}

// Paint implements render.Painter.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state := s.Match.State.(*papersoccer.State)
	rally := shown(s)
	f := field{rally.Pitch, render.Width / 2, render.Middle, (render.Ground - 44) / (rally.Pitch.Length + 2), s.Flipped}
	c.Backdrop("paper-soccer "+string(f.Size), func(c render.Canvas) {
		c.Draw(render.Box{W: render.Width - 16, H: render.Ground, Round: 14}, 8, 0, render.Surrounds)
		f.drawGround(c)
	})
	f.drawGoals(c, s.Shirts)
	drawAttacks(c, s, f)
	s.DrawBars(c, state.Score)
	f.drawRally(c, rally, len(rally.LatestTurn()), s.Shirts)

	// The banner keeps clear of the ball.
	bannerY := render.Middle - 150
	if _, y := f.spot(rally.Ball); y <= render.Middle {
		bannerY = render.Middle + 150
	}
	switch scorer := game.Seat(rally.Scorer); {
	case s.Match.Outcome != nil && state.Outcome() == nil:
		s.DrawEnding(c, "", bannerY)
	case s.Match.Outcome != nil:
		s.DrawEnding(c, s.Language.T("cheer."+string(rally.Reason())), bannerY)
	case rally.Ending != pitch.Running:
		s.Celebrate(c, scorer, s.Language.T("cheer."+string(rally.Reason())), s.Scorer(scorer), bannerY)
	case s.Match.Status == game.Running:
		f.drawSteps(c, &rally.Position, s.Shirts[rally.Mover].Bright())
		f.drawHint(c, rally.Position, s.Hint)
	}
}

// drawAttacks draws each side's shirt on a touchline, with arrows toward the goal that it attacks.
func drawAttacks(c render.Canvas, s *render.Scene, f field) {
	aside := (render.Width/2 - 8 + f.Width*f.cell/2) / 2
	for seat, shirt := range s.Shirts {
		forward := 2*seat - 1
		x, y := s.Spot(forward*aside, -forward*60)
		shirt.Draw(c, x, y, 56, s.Turned(game.Seat(seat)))
		for i := range 3 {
			x, y := s.Spot(forward*aside, forward*(38*i))
			_, tip := s.Spot(0, forward*(38*i+18))
			for _, wing := range []int{-20, 20} {
				c.Draw(render.Line{DX: -wing, DY: tip - y, Width: 9}, x+wing, y, render.Mix(render.Surrounds, shirt.Bright(), 50+25*i))
			}
		}
	}
}

// Spell writes steps as arrows, as they look in the scene.
func Spell(s *render.Scene, steps pitch.Steps) string {
	var arrows strings.Builder
	for _, d := range steps {
		if s.Flipped {
			d = d.Opposite()
		}
		arrows.WriteString(text.Arrows[d])
	}
	return arrows.String()
}

// Describe implements render.Painter.
func (Painter) Describe(s *render.Scene) string {
	state := s.Match.State.(*papersoccer.State)
	rally, bottom := shown(s), s.Bottom()
	steps := rally.Steps()
	return s.Language.T("paper-soccer.alt", "Up", s.Written(bottom), "Down", s.Written(bottom.Other()),
		"Score", strconv.Itoa(state.Score[bottom])+":"+strconv.Itoa(state.Score[bottom.Other()]),
		"Ball", describeBall(s),
		"Lines", strconv.Itoa(len(steps)), "Turn", Spell(s, steps[len(steps)-len(rally.LatestTurn()):]))
}

func describeBall(s *render.Scene) string {
	rally := shown(s)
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

// Mistake draws the bottom player's chances with some turns marked, and a mistake with the better turn beside it.
func Mistake(c render.Canvas, s *render.Scene, r *tutor.Review, m tutor.Mistake, marked []int) {
	const captionY, pitchY = 336, 628
	before := m.Before.(*papersoccer.State)
	g := before.Rally.Pitch
	fields := [2]field{}
	for i := range fields {
		fields[i] = field{g, render.Width / 4 * (1 + 2*i), pitchY, min(330/g.Width, 490/(g.Length+2)), s.Flipped}
	}
	c.Backdrop("review "+string(g.Size), func(c render.Canvas) {
		for _, f := range fields {
			f.drawGround(c)
		}
	})
	s.DrawChances(c, r.Chances, m.Turn, marked)
	captions, inks := [2]string{s.Language.T("coach.played"), s.Language.T("coach.better")}, [2]render.Ink{render.Bad, render.Good}
	for i, turn := range []pitch.Steps{papersoccer.Steps(m.Played), papersoccer.Steps(m.Better)} {
		render.Label{Size: 34, Ink: inks[i], Room: 330}.Draw(c, captions[i], fields[i].x, captionY)
		fields[i].drawGoals(c, s.Shirts)
		fields[i].drawRally(c, before.After(turn).Shown(), len(turn), s.Shirts)
	}
}
