package papersoccer

import (
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/game/tutor"
	"kickabout/render"
)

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
