package render

import (
	"math/bits"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/render/theme"
	"kickabout/text"
)

// Bracket draws a tournament that has started, first round on the left.
func Bracket(t *tournament.Tournament, l text.Language) Picture {
	title := eventTitle(t, l)
	name := func(slot int) string {
		switch entrant := holder(t, slot); entrant {
		case tournament.Undecided:
			return ""
		case tournament.Bye:
			return l.T("tournament.bye")
		default:
			return drawableName(l, t.Entrants[entrant], entrant)
		}
	}
	alt := []string{title}
	for slot := 1; slot < len(t.Slots)/2; slot++ {
		if name(2*slot) != "" && name(2*slot+1) != "" {
			alt = append(alt, name(2*slot)+" – "+name(2*slot+1)+" → "+name(slot))
		}
	}
	return Picture{Alt: strings.Join(alt, "; "), Paint: func(c Canvas) {
		Blank(c)
		Heading.Draw(c, title, Width/2, 40)
		for slot := len(t.Slots) - 1; slot >= 1; slot-- {
			drawSlot(c, t, slot, name(slot))
		}
	}}
}

// holder leaves the champion's slot empty if the tournament has crowned nobody.
func holder(t *tournament.Tournament, slot int) int {
	if slot == 1 && t.Status == game.Finished && !t.HasChampion() {
		return tournament.Undecided
	}
	return t.Slots[slot].Entrant
}

func drawSlot(c Canvas, t *tournament.Tournament, slot int, name string) {
	const top, margin, gap = 80, 10, 14
	column := (Width - 2*margin + gap) / (t.Rounds() + 1)
	place := func(slot int) (x, y int) {
		depth := bits.Len(uint(slot)) - 1
		return margin + (t.Rounds()-depth)*column, top + (Height-top-margin)*(2*(slot-1<<depth)+1)/(2<<depth)
	}
	x, y := place(slot)
	height := min((Height-top)*2/len(t.Slots)-3, 60)
	ground, ink := theme.Panel, theme.Chalk
	switch entrant, next := holder(t, slot), holder(t, slot/2); {
	case slot == 1 && entrant >= 0:
		ground, ink = theme.Gold, theme.Night
	case slot > 1 && next >= 0 && next != entrant:
		ink = theme.Mix(theme.Slate, theme.Mist, 50)
	case entrant >= 0:
		ground = theme.Turf
	}
	if slot > 1 {
		nextX, nextY := place(slot / 2)
		c.Draw(Line{DX: gap / 2, Width: 2}, nextX-gap, y, theme.Slate)
		c.Draw(Line{DY: nextY - y, Width: 2}, nextX-gap/2, y, theme.Slate)
		c.Draw(Line{DX: gap / 2, Width: 2}, nextX-gap/2, nextY, theme.Slate)
	}
	c.Draw(Box{column - gap, height, 7}, x, y-height/2, ground)
	Label{Size: min(height*3/4, column/6), Ink: ink, Align: Left, Room: column - gap - 12}.Draw(c, name, x+6, y)
}
