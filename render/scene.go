package render

import (
	"math/rand/v2"
	"strconv"
	"unicode/utf8"

	"kickabout/game"
	"kickabout/render/sketch"
	"kickabout/render/theme"
	"kickabout/text"
)

// Painter is how a game plugs into the pictures.
type Painter interface {
	sketch.Sketcher
	Paint(Canvas, *Scene)
}

// Animator is a Painter whose moves are worth watching.
type Animator interface {
	// Animate returns at most so many shots of what led to the scene, or none.
	Animate(s *Scene, shots int) []Shot
}

// Scene is a match as someone sees it.
type Scene struct {
	sketch.Scene
	Shirts []theme.Shirt
	// Viewer is the seat whose secrets show, or game.Nobody.
	Viewer game.Seat
	// Notes holds a few words to go with each seat's name, since on a phone the text above the picture is out of sight.
	Notes [game.MaxSeats]string
	// Caption is a sentence or two under the players' strips, in the colour of the seat that it is for.
	Caption    string
	CaptionFor game.Seat
}

// NewScene returns the view that anyone may have.
func NewScene(m *game.Match, language text.Language) *Scene {
	return &Scene{Scene: sketch.Scene{Match: m, Language: language}, Shirts: theme.Dress(m.Players), Viewer: game.Nobody}
}

// Still returns the scene's picture.
func (s *Scene) Still(p Painter) Picture {
	return Picture{func(c Canvas) { p.Paint(c, s); s.drawCaption(c) }, s.Language.Game(s.Match.Kind) + ". " + p.Describe(&s.Scene)}
}

// Name returns a seat's name as it can be drawn.
func (s *Scene) Name(seat game.Seat) string {
	if sketch.GoesByNumber(s.Match, seat) {
		return s.Written(seat)
	}
	return drawableName(s.Language, s.Match.Players[seat], int(seat))
}

func drawableName(l text.Language, p game.Player, index int) string {
	for _, name := range []string{l.Player(p), p.Username} {
		if name = legible(name); name != "" {
			return name
		}
	}
	return l.Numbered(strconv.Itoa(index + 1))
}

// Turned reports that a seat's things are drawn upside down, to face the player across the table.
func (s *Scene) Turned(seat game.Seat) bool { return s.Match.FaceToFace && seat != s.Bottom() }

// Spot turns an offset from the middle of the board into pixels.
func (s *Scene) Spot(dx, dy int) (x, y int) {
	if s.Flipped {
		dx, dy = -dx, -dy
	}
	return Width/2 + dx, Middle + dy
}

// DrawEnding draws the result of a match that is over and why, about height y. A title, such as "Goal!", may say why instead.
func (s *Scene) DrawEnding(c Canvas, title string, y int) {
	outcome, l := s.Match.Outcome, s.Language
	if outcome == nil {
		return
	}
	switch winner := outcome.Winner(); {
	case outcome.Reason == game.Unfinished:
		drawBanner(c, l.T("picture.unfinished"), l.Reason(outcome), y, theme.Mist)
	case s.Match.Status == game.CalledOff:
		drawBanner(c, l.T("picture.called-off"), l.Reason(outcome), y, theme.Mist)
	case winner == game.Nobody:
		drawBanner(c, l.T("picture.draw"), l.Reason(outcome), y, theme.Mist)
	case title == "":
		s.Celebrate(c, winner, s.winnerTitle(winner), l.Reason(outcome), y)
	default:
		s.Celebrate(c, winner, title, l.T("picture.wins", "Name", s.Name(winner)), y)
	}
}

// winnerTitle puts a long name last, where the banner can cut it short.
func (s *Scene) winnerTitle(winner game.Seat) string {
	const longest = 24
	if title := s.Language.T("picture.wins", "Name", s.Name(winner)); utf8.RuneCountInString(title) <= longest {
		return title
	}
	return s.Language.T("picture.winner") + ": " + s.Name(winner)
}

// Scorer is the subtitle of a goal's banner, whose title may name the other side's mishap.
func (s *Scene) Scorer(seat game.Seat) string {
	return s.Language.T("picture.scores", "Name", s.Name(seat))
}

// Celebrate draws a banner with confetti in a seat's colour, about height y.
func (s *Scene) Celebrate(c Canvas, seat game.Seat, title, subtitle string, y int) {
	ink, random := s.Shirts[seat].Bright(), rand.New(rand.NewPCG(7, 7))
	for i := range 44 {
		scrap := Line{DX: 7 * (i%3 - 1), DY: 7 * (i % 2), Width: 7}
		c.Draw(scrap, 20+random.IntN(Width-40), y-130+random.IntN(260), []theme.Ink{ink, theme.Chalk, ink, theme.Bad, theme.Good}[i%5])
	}
	drawBanner(c, title, subtitle, y, ink)
}

func drawBanner(c Canvas, title, subtitle string, y int, ink theme.Ink) {
	const width, height, left = 600, 140, (Width - 600) / 2
	c.Draw(Box{width, height, 22}, left, y-height/2, ink)
	c.Draw(Box{width - 10, height - 10, 17}, left+5, y-height/2+5, theme.Night)
	Label{Size: 56, Ink: ink, Room: width - 40}.Draw(c, title, Width/2, y-24)
	Label{Size: 32, Ink: theme.Chalk, Room: width - 40}.Draw(c, subtitle, Width/2, y+36)
}

// DrawFootball draws a ball about a point.
func DrawFootball(c Canvas, x, y, radius int) {
	c.Draw(Disc(radius+2), x, y, theme.Night)
	c.Draw(Disc(radius), x, y, theme.Chalk)
	c.Draw(Polygon{Corners: 5, Radius: radius * 45 / 100}, x, y, theme.Night)
	for _, patch := range [][2]int{{0, -100}, {95, -31}, {59, 81}, {-59, 81}, {-95, -31}} {
		c.Draw(Disc(radius/4), x+patch[0]*radius/108, y+patch[1]*radius/108, theme.Night)
	}
}
