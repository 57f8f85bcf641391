// Package bounceout draws Bounce Out. The cursor is the ball being aimed, from 0.
package bounceout

import (
	"strconv"
	"time"

	"kickabout/game"
	"kickabout/game/bounceout"
	"kickabout/render"
	bouncesketch "kickabout/render/sketch/bounceout"
	"kickabout/render/theme"
)

// Painter implements render.Painter and render.Animator.
type Painter struct{ bouncesketch.Sketcher }

const (
	platform = 322 // its radius in pixels
	ball     = platform * bounceout.Radius / bounceout.Platform
	middle   = render.Ground - platform - 18
)

// drawRound captions the picture with a round's number, from 1.
func drawRound(c render.Canvas, s *render.Scene, round int) {
	caption := render.Label{Size: 30, Ink: theme.Mist, Align: render.Left, Room: 190}
	caption.Draw(c, s.Language.T("bounce-out.round", "Number", strconv.Itoa(round)), 16, render.Ground-20)
}

func pixels(length int64) int { return int(length * platform / bounceout.Platform) }

func spot(at bounceout.Vector) (x, y int) {
	return render.Width/2 + pixels(at.X), middle + pixels(at.Y)
}

// drawStage draws the platform and the players.
func drawStage(c render.Canvas, s *render.Scene, table *bounceout.Table) {
	c.Backdrop("bounce-out", func(c render.Canvas) {
		x, y := spot(bounceout.Vector{})
		c.Draw(render.Disc(platform+6), x, y+12, theme.Panel)
		c.Draw(render.Disc(platform+6), x, y, theme.Chalk)
		for i := range 5 {
			c.Draw(render.Disc(platform*(5-i)/5), x, y, []theme.Ink{theme.Turf, theme.MownTurf}[i%2])
		}
	})
	const left, right, half = 8, render.Width/2 + 4, render.Width/2 - 12
	top, bottom := s.BarY(0), s.BarY(1)
	places := [][3]int{{left, bottom, half}, {left, top, half}, {right, top, half}, {right, bottom, half}}
	if len(s.Shirts) == 2 {
		places = [][3]int{{left, bottom, render.Width - 16}, {left, top, render.Width - 16}}
	}
	for seat := range game.Seat(len(s.Shirts)) {
		s.DrawPlayer(c, seat, places[seat][0], places[seat][1], places[seat][2], strconv.Itoa(table.Left(seat)))
	}
}

func drawBalls(c render.Canvas, s *render.Scene, table *bounceout.Table) {
	for i, b := range table {
		if b.Out {
			continue
		}
		x, y := spot(b.At)
		ink := s.Shirts[i/bounceout.BallsEach].Body
		c.Draw(render.Disc(ball), x, y, theme.Print(ink))
		c.Draw(render.Disc(ball-3), x, y, ink)
		render.Label{Size: 32, Ink: theme.Print(ink)}.Draw(c, strconv.Itoa(i%bounceout.BallsEach+1), x, y)
	}
}

// drawOrder draws an arrow that ends where the ball would stop if it met nothing.
func drawOrder(c render.Canvas, b bounceout.Ball, order bounceout.Order, ink theme.Ink) {
	if b.Out || order.Power == 0 {
		return
	}
	x, y := spot(b.At)
	slide := bounceout.Heading(order.Angle, order.Slide())
	c.Draw(render.Line{DX: pixels(slide.X), DY: pixels(slide.Y), Width: 7, Head: 18}, x, y, ink)
}

// Paint implements render.Painter. Only the viewer's own orders show.
func (Painter) Paint(c render.Canvas, s *render.Scene) {
	state := s.Match.State.(*bounceout.State)
	drawStage(c, s, &state.Table)
	if s.Viewer != game.Nobody {
		orders, _ := bounceout.ParseOrders(string(s.Match.Drafts[s.Viewer])) // no draft is no orders
		for i, order := range orders {
			b, ink := state.Table[int(s.Viewer)*bounceout.BallsEach+i], s.Shirts[s.Viewer].Line()
			if x, y := spot(b.At); s.Cursor == strconv.Itoa(i) && !b.Out {
				ink = theme.Good
				c.Draw(render.Ring{Radius: ball + 7, Width: 6}, x, y, ink)
			}
			drawOrder(c, b, order, ink)
		}
	}
	if drawBalls(c, s, &state.Table); s.Match.Status == game.Running {
		drawRound(c, s, state.Round+1)
	}
	s.DrawEnding(c, "", middle-235) // the last balls tend to lie near the middle
}

// Animate implements render.Animator: everyone's arrows, then the round.
func (Painter) Animate(s *render.Scene, most int) []render.Shot {
	state := s.Match.State.(*bounceout.State)
	launch := state.Last
	if launch == nil || most < 2 {
		return nil
	}
	var ticks []*bounceout.Table
	launch.From.Launch(&launch.Orders, func(t *bounceout.Table) { ticks = append(ticks, t) })
	// While the balls fly nobody is waited for, and the picture must not depend on who has locked in since.
	match, scene := *s.Match, *s
	match.Status, scene.Match, scene.Notes = game.Finished, &match, [game.MaxSeats]string{}
	shots := []render.Shot{{Stays: time.Second, Paint: func(c render.Canvas) {
		drawStage(c, &scene, &launch.From)
		for i, order := range launch.Orders[:len(s.Shirts)*bounceout.BallsEach] {
			drawOrder(c, launch.From[i], order, s.Shirts[i/bounceout.BallsEach].Line())
		}
		drawBalls(c, &scene, &launch.From)
		drawRound(c, s, state.Round)
	}}}
	count := min(most-1, len(ticks))
	for i := 1; i <= count; i++ {
		table := ticks[i*len(ticks)/count-1]
		stays := max(time.Duration(len(ticks)/count)*8*time.Millisecond, 40*time.Millisecond)
		shots = append(shots, render.Shot{Stays: stays, Paint: func(c render.Canvas) {
			drawStage(c, &scene, table)
			drawBalls(c, &scene, table)
			drawRound(c, s, state.Round)
		}})
	}
	return shots
}
