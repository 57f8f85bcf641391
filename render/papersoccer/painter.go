// Package papersoccer draws paper soccer and its coach's review.
package papersoccer

import (
	"kickabout/game/tutor"

	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render"
	papersketch "kickabout/render/sketch/papersoccer"
	"kickabout/render/theme"
)

// Painter implements render.Painter.
type Painter struct{ papersketch.Sketcher }

// Paint implements render.Painter.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state := s.Match.State.(*papersoccer.State)
	rally := papersketch.Shown(&s.Scene)
	f := field{rally.Pitch, render.Width / 2, render.Middle, (render.Ground - 44) / (rally.Pitch.Length + 2), s.Flipped}
	c.Backdrop("paper-soccer "+string(f.Size), func(c render.Canvas) {
		c.Draw(render.Box{W: render.Width - 16, H: render.Ground, Round: 14}, 8, 0, theme.Surrounds)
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
		render.DrawShirt(c, shirt, x, y, 56, s.Turned(game.Seat(seat)))
		for i := range 3 {
			x, y := s.Spot(forward*aside, forward*(38*i))
			_, tip := s.Spot(0, forward*(38*i+18))
			for _, wing := range []int{-20, 20} {
				c.Draw(render.Line{DX: -wing, DY: tip - y, Width: 9}, x+wing, y, theme.Mix(theme.Surrounds, shirt.Bright(), 50+25*i))
			}
		}
	}
}

// Mistake draws one with the better turn beside it, under the room for a review's plot.
func Mistake(c render.Canvas, s *render.Scene, position game.State, m tutor.Mistake) {
	const captionY, pitchY = 336, 628
	before := position.(*papersoccer.State)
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
	captions, inks := [2]string{s.Language.T("coach.played"), s.Language.T("coach.better")}, [2]theme.Ink{theme.Bad, theme.Good}
	for i, turn := range []pitch.Steps{papersoccer.Steps(m.Played), papersoccer.Steps(m.Better)} {
		render.Label{Size: 34, Ink: inks[i], Room: 330}.Draw(c, captions[i], fields[i].x, captionY)
		fields[i].drawGoals(c, s.Shirts)
		fields[i].drawRally(c, before.After(turn).Shown(), len(turn), s.Shirts)
	}
}
