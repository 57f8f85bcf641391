package render

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/render/theme"
	"kickabout/text"
)

// standingsRows is as many as can be read on a phone.
const standingsRows = 16

// StandingsPages is how many pictures a tournament takes.
func StandingsPages(t *tournament.Tournament) int {
	if t.IsKnockout() || t.Status == game.Open || t.Status == game.CalledOff {
		return 1
	}
	return (len(t.Entrants) + standingsRows - 1) / standingsRows
}

func eventTitle(t *tournament.Tournament, l text.Language) string {
	return cmp.Or(legible(t.Name), l.T("tournament.title", "Game", l.Game(t.Kind)))
}

// standingsLine holds a rank, a name, the points and the two tie-breaks.
type standingsLine [5]string

// Standings draws a page of a started tournament's table, or a knockout's bracket.
func Standings(t *tournament.Tournament, l text.Language, page int) Picture {
	if t.IsKnockout() {
		return Bracket(t, l)
	}
	first := min(max(page, 0), StandingsPages(t)-1) * standingsRows
	scores := t.Scores()[first:min(first+standingsRows, len(t.Entrants))]
	title, round := eventTitle(t, l), l.Round(t.Round, t)
	head := standingsLine{"", round, l.T("event.points"), l.T("tie-break." + t.TieBreaks()[0]), l.T("tie-break." + t.TieBreaks()[1])}
	lines, alt := make([]standingsLine, len(scores)), []string{title, fmt.Sprintf("%s: %s (%s, %s)", round, head[2], head[3], head[4])}
	for i, s := range scores {
		name := drawableName(l, t.Entrants[s.Entrant], s.Entrant)
		rank := strconv.Itoa(first + i + 1)
		figures := text.Figures(s)
		line := standingsLine{rank, name, figures[0], figures[1], figures[2]}
		lines[i], alt = line, append(alt, fmt.Sprintf("%s. %s %s (%s, %s)", line[0], line[1], line[2], line[3], line[4]))
	}
	return Picture{Alt: strings.Join(alt, "; "), Paint: func(c Canvas) {
		const top, margin = 116, 10
		Blank(c)
		Heading.Draw(c, title, Width/2, 40)
		head.draw(c, top-22, 19, theme.Mist, theme.Mist)
		step := min((Height-top-margin)/len(lines), 66)
		for i, line := range lines {
			ground, ink, faint := theme.Panel, theme.Chalk, theme.Mist
			if first+i == 0 && t.HasChampion() {
				ground, ink, faint = theme.Gold, theme.Night, theme.Night
			} else if scores[i].Absent || scores[i].LeftOut {
				ink, faint = theme.Mix(theme.Slate, theme.Mist, 50), theme.Mix(theme.Slate, theme.Mist, 50)
			}
			c.Draw(Box{Width - 2*margin, step - 4, 7}, margin, top+i*step, ground)
			line.draw(c, top+i*step+step/2-2, min(step*2/3, 30), ink, faint)
		}
	}}
}

func (line standingsLine) draw(c Canvas, y, size int, ink, faint theme.Ink) {
	const rank, column = 66, 96
	Label{Size: size, Ink: faint, Align: Right}.Draw(c, line[0], rank, y)
	Label{Size: size, Ink: ink, Align: Left, Room: Width - 3*column - rank - 24}.Draw(c, line[1], rank+14, y)
	for i, figure := range line[2:] {
		Label{Size: size, Ink: []theme.Ink{ink, faint, faint}[i], Room: column - 4}.Draw(c, figure, Width-14-(5-2*i)*column/2, y)
	}
}
