package render

import (
	"strconv"

	"kickabout/game"
	"kickabout/render/theme"
)

// strip holds the measures of a player's strip.
type strip struct {
	top, pitch, height, rim  int
	shirt, name, note, score int // sizes
}

var (
	fullStrip = strip{top: Ground + 8, pitch: 64, height: 56, rim: 4, shirt: 40, name: 32, note: 30, score: 40}
	// slimStrip leaves room for a caption.
	slimStrip = strip{top: Ground + 1, pitch: 37, height: 36, rim: 3, shirt: 26, name: 27, note: 26, score: 30}
)

func (s *Scene) strip() strip {
	if s.Caption != "" {
		return slimStrip
	}
	return fullStrip
}

// BarY returns the height of the middle of the upper strip, which is row 0, or of the lower one.
func (s *Scene) BarY(row int) int {
	strip := s.strip()
	return strip.top + row*strip.pitch + strip.height/2
}

// DrawBars draws two players below the board, the nearer one last, each with a figure such as their score.
func (s *Scene) DrawBars(c Canvas, figures [2]int) {
	for seat := range game.Seat(2) {
		y := s.BarY(1)
		if seat != s.Bottom() {
			y = s.BarY(0)
		}
		s.DrawPlayer(c, seat, 8, y, Width-16, strconv.Itoa(figures[seat]))
	}
}

// DrawPlayer draws a seat's strip, lit up while it is waited for.
func (s *Scene) DrawPlayer(c Canvas, seat game.Seat, left, y, width int, figure string) {
	strip, turned := s.strip(), s.Turned(seat)
	at := func(x int) int {
		if turned {
			return left + width - x
		}
		return left + x
	}
	box, top, rim := Box{width, strip.height, 14}, y-strip.height/2, strip.rim
	if c.Draw(box, left, top, theme.Panel); s.Match.Waiting().Has(seat) {
		c.Draw(box, left, top, s.Shirts[seat].Bright())
		c.Draw(Box{box.W - 2*rim, box.H - 2*rim, box.Round - rim}, left+rim, top+rim, theme.Panel)
	}
	DrawShirt(c, s.Shirts[seat], at(36), y, strip.shirt, turned)
	room := width - 130
	if note := legible(s.Notes[seat]); note != "" {
		label := Label{Size: strip.note, Ink: theme.Gold, Align: Right, Room: room * 3 / 4, Turned: turned}
		label.Draw(c, note, at(width-84), y)
		room -= min(label.width([]rune(note))/1000, label.Room) + 34
	}
	Label{Size: strip.name, Ink: theme.Chalk, Align: Left, Room: room, Turned: turned}.Draw(c, s.Name(seat), at(68), y)
	Label{Size: strip.score, Ink: s.Shirts[seat].Bright(), Align: Right, Turned: turned}.Draw(c, figure, at(width-18), y)
}
