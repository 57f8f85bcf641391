package papersoccer

import (
	"kickabout/game"
	"kickabout/game/papersoccer"
	"kickabout/game/papersoccer/pitch"
	"kickabout/render"
	"kickabout/render/theme"
)

// field is a pitch placed in a picture.
type field struct {
	*pitch.Pitch
	x, y    int // its middle
	cell    int
	flipped bool
}

func (f field) spot(p pitch.Point) (x, y int) {
	dx, dy := (p.X()-f.Width/2)*f.cell, (p.Y()-f.Length/2-1)*f.cell
	if f.flipped {
		dx, dy = -dx, -dy
	}
	return f.x + dx, f.y + dy
}

// drawGround draws what no match changes. It looks the same from both ends.
func (f field) drawGround(c render.Canvas) {
	f.flipped = false // one backdrop serves both ends, so even the order of its shapes must be the same
	width, length, chalk := f.Width*f.cell, f.Length*f.cell, max(f.cell/12, 3)
	left, top := f.x-width/2, f.y-length/2
	for row := range f.Length {
		c.Draw(render.Box{W: width, H: f.cell}, left, top+row*f.cell, []theme.Ink{theme.Turf, theme.MownTurf}[row%2])
	}
	faint := theme.Mix(theme.Turf, theme.Chalk, 16)
	c.Draw(render.Box{W: width, H: 2}, left, f.y-1, faint)
	c.Draw(render.Ring{Radius: f.cell * 3 / 2, Width: 2}, f.x, f.y, faint)
	for _, end := range []int{-1, 1} {
		goalLine := f.y + end*length/2
		netTop := min(goalLine, goalLine+end*f.cell)
		c.Draw(render.Box{W: 2 * f.cell, H: f.cell}, f.x-f.cell, netTop, theme.Panel)
		for _, side := range []int{-1, 1} {
			c.Draw(render.Line{DY: -end * length / 2, Width: chalk}, f.x+side*width/2, goalLine, theme.Chalk)
			c.Draw(render.Line{DX: side * (width/2 - f.cell), Width: chalk}, f.x+side*f.cell, goalLine, theme.Chalk)
		}
	}
	for p := range f.Points.Points {
		if x, y := f.spot(p); p.X() > 0 && p.X() < f.Width && p.Y() > 1 && p.Y() <= f.Length || p.X() == f.Width/2 {
			c.Draw(render.Disc(max(f.cell/16, 2)), x, y, theme.Mix(theme.Turf, theme.Chalk, 45))
		}
	}
}

// drawGoals draws each goal in the colour of the side that defends it.
func (f field) drawGoals(c render.Canvas, shirts []theme.Shirt) {
	for side, row := range []int{f.Length + 2, 0} {
		x, back := f.spot(pitch.At(f.Width/2, row))
		depth, ink, post := f.cell, shirts[side].Bright(), max(f.cell/9, 4)
		if back > f.y {
			depth = -depth
		}
		net := theme.Mix(theme.Panel, ink, 35)
		for i := -3; i <= 3; i++ {
			c.Draw(render.Box{W: 2, H: f.cell}, x+i*f.cell/4-1, min(back, back+depth), net)
		}
		for i := 1; i <= 3; i++ {
			c.Draw(render.Box{W: 2 * f.cell, H: 2}, x-f.cell, back+i*depth/4-1, net)
		}
		c.Draw(render.Line{DX: 2 * f.cell, Width: post}, x-f.cell, back, ink)
		c.Draw(render.Line{DY: depth, Width: post}, x-f.cell, back, ink)
		c.Draw(render.Line{DY: depth, Width: post}, x+f.cell, back, ink)
	}
}

func (f field) drawLine(c render.Canvas, line papersoccer.Line, width int, ink theme.Ink) {
	x, y := f.spot(line.From)
	toX, toY := f.spot(line.From.Next(line.Step))
	c.Draw(render.Line{DX: toX - x, DY: toY - y, Width: width}, x, y, ink)
}

// drawRally draws the lines, the last few of them bold, and the ball.
func (f field) drawRally(c render.Canvas, r *papersoccer.Rally, bold int, shirts []theme.Shirt) {
	older, latest := r.Lines[:len(r.Lines)-bold], r.Lines[len(r.Lines)-bold:]
	for _, line := range older {
		f.drawLine(c, line, max(f.cell/12, 3), shirts[line.By].Line())
	}
	for _, line := range latest {
		f.drawLine(c, line, f.cell/4, theme.Print(shirts[line.By].Line()))
	}
	for _, line := range latest {
		f.drawLine(c, line, f.cell/6, shirts[line.By].Line())
	}
	if bold > 0 {
		x, y := f.spot(latest[0].From)
		c.Draw(render.Disc(f.cell/6), x, y, shirts[latest[0].By].Line())
		c.Draw(render.Disc(f.cell/12), x, y, theme.Print(shirts[latest[0].By].Line()))
	}
	x, y := f.spot(r.Ball)
	render.DrawFootball(c, x, y, f.cell*27/100)
}

// drawSteps marks where the ball can go: a ring, or a disc that scores, or a cross that concedes.
func (f field) drawSteps(c render.Canvas, p *pitch.Position, ink theme.Ink) {
	size := f.cell / 6
	for d := range pitch.Direction(8) {
		if !p.Can(d) {
			continue
		}
		after := *p
		after.Step(d)
		switch x, y := f.spot(after.Ball); {
		case after.Ending == pitch.Running:
			c.Draw(render.Disc(size+2), x, y, theme.Surrounds)
			c.Draw(render.Ring{Radius: size - 1, Width: 4}, x, y, ink)
		case after.Scorer == p.Mover:
			c.Draw(render.Disc(size+4), x, y, theme.Good)
		default:
			c.Draw(render.Line{DX: 2 * size, DY: 2 * size, Width: 6}, x-size, y-size, theme.Bad)
			c.Draw(render.Line{DX: 2 * size, DY: -2 * size, Width: 6}, x-size, y+size, theme.Bad)
		}
	}
}

func (f field) drawHint(c render.Canvas, p pitch.Position, hint []game.Move) {
	for _, move := range hint {
		x, y := f.spot(p.Ball)
		p.Step(pitch.Direction(move[0] - '0'))
		toX, toY := f.spot(p.Ball)
		c.Draw(render.Line{DX: toX - x, DY: toY - y, Width: 8, Head: 18}, x, y, theme.Good)
	}
}
