package render_test

import (
	"image"
	"testing"

	"kickabout/app/games"
	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/game/quoridor"
	"kickabout/render"
	"kickabout/text"
)

// highestChange returns the first row in which two drawings differ, or -1.
func highestChange(t *testing.T, a, b func(render.Canvas)) int {
	return firstUnlikeRow(decode(t, render.PlainPNG(a)), decode(t, render.PlainPNG(b)))
}

func firstUnlikeRow(a, b image.Image) int {
	for y := range render.Height {
		for x := range render.Width {
			if a.At(x, y) != b.At(x, y) {
				return y
			}
		}
	}
	return -1
}

func TestEveryPlayersStatusIsBelowTheBoard(t *testing.T) {
	for _, rules := range games.All().Library() {
		m := fixture.Start(t, rules, rules.Spec().MaxSeats, nil)
		for seat := range m.Players {
			noted := still(m, func(s *render.Scene) { s.Notes[seat] = "1:00" })
			if y := highestChange(t, still(m).Paint, noted.Paint); y < render.Ground {
				t.Errorf("%s has seat %d at height %d", m.Kind, seat, y)
			}
		}
	}
}

func TestACaptionHidesNobodysStatus(t *testing.T) {
	captioned := func(s *render.Scene) { s.Caption = "You attack upward." }
	for _, rules := range games.All().Library() {
		m := fixture.Start(t, rules, rules.Spec().MaxSeats, nil)
		for seat := range m.Players {
			noted := still(m, captioned, func(s *render.Scene) { s.Notes[seat] = "1:00" })
			if y := highestChange(t, still(m, captioned).Paint, noted.Paint); y < render.Ground {
				t.Errorf("under a caption, %s has seat %d at height %d", m.Kind, seat, y)
			}
		}
	}
}

// Over a pad of four rows, a phone of 390 by 720 shows a picture from this height on.
const inSight = 114

func TestQuoridorsFarRowIsInSightOverFourRowsOfButtons(t *testing.T) {
	start, stepped := fixture.Start(t, quoridor.Rules{}, 2, nil), fixture.Start(t, quoridor.Rules{}, 2, nil)
	fixture.Play(t, stepped, "e2", "d9")
	if y := highestChange(t, still(start).Paint, still(stepped).Paint); y < inSight {
		t.Errorf("the pawn on the far row begins at height %d", y)
	}
}

func TestEveryEndingsPictureSaysWhy(t *testing.T) {
	for _, rules := range games.All().Library() {
		for status, ranks := range map[game.Status][][]int{game.Finished: {{0, 1}, {0, 0}}, game.CalledOff: {nil}} {
			for _, ranks := range ranks {
				ended := func(reason game.Reason) func(render.Canvas) {
					m := fixture.Start(t, rules, 2, nil)
					m.Status, m.Outcome = status, &game.Outcome{Reason: reason, Ranks: ranks}
					return still(m).Paint
				}
				if highestChange(t, ended(game.Resigned), ended(game.TimedOut)) < 0 {
					t.Errorf("%s, %s with %v, looks the same for any reason", rules.Spec().Kind, status, ranks)
				}
			}
		}
	}
}

func TestALaunchIsCaptionedWithItsOwnRound(t *testing.T) {
	m := fixture.Start(t, bounceout.Rules{}, 2, nil)
	caption := func(paint func(render.Canvas)) image.Image {
		return decode(t, render.PlainPNG(paint)).(*image.RGBA).SubImage(image.Rect(0, render.Ground-40, 200, render.Ground))
	}
	aiming := caption(still(m).Paint)
	fixture.Play(t, m, bounceout.Orders{}.Move(), bounceout.Orders{}.Move())
	for _, shot := range painters[m.Kind].(render.Animator).Animate(render.NewScene(m, text.English), 3) {
		if firstUnlikeRow(aiming, caption(shot.Paint)) >= 0 {
			t.Error("the launch of round 1 has another caption than its aiming")
		}
	}
	if firstUnlikeRow(aiming, caption(still(m).Paint)) < 0 {
		t.Error("round 2 has the caption of round 1")
	}
}
