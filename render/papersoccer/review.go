package papersoccer

import (
	"kickabout/game/papersoccer/coach"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render"
)

// Review draws the bottom player's chances, and the turning point with the better turn beside it.
func Review(c render.Canvas, s *render.Scene, r *coach.Review) {
	const captionY, pitchY = 336, 628
	g := r.Before.Rally.Pitch
	fields := [2]field{}
	for i := range fields {
		fields[i] = field{g, render.Width / 4 * (1 + 2*i), pitchY, min(330/g.Width, 490/(g.Length+2)), s.Flipped}
	}
	c.Backdrop("review "+string(g.Size), func(c render.Canvas) {
		for _, f := range fields {
			f.drawGround(c)
		}
	})
	s.DrawChances(c, r.Chances, r.Turn, r.Mistakes)
	captions, inks := [2]string{s.Language.T("coach.played"), s.Language.T("coach.better")}, [2]render.Ink{render.Bad, render.Good}
	for i, turn := range []pitch.Steps{r.Played, r.Better} {
		render.Label{Size: 34, Ink: inks[i], Room: 330}.Draw(c, captions[i], fields[i].x, captionY)
		fields[i].drawGoals(c, s.Shirts)
		fields[i].drawRally(c, r.Before.After(turn).Shown(), len(turn), s.Shirts)
	}
}
