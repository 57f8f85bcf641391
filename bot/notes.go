package bot

import (
	"fmt"
	"strconv"
	"time"

	"kickabout/bot/pad"
	"kickabout/game"
	"kickabout/render"
)

// annotate puts into the picture what a player must know now. Here holds the seats that play from this board.
func (p *presenter) annotate(view *pad.View, here game.Seats) {
	m, l := view.Match, view.Language
	if own, ok := p.games[m.Kind].Pad.(pad.Annotator); ok {
		own.Annotate(view)
	}
	for seat := range m.Waiting().All {
		note, player := &view.Notes[seat], m.Players[seat]
		switch {
		case player.Role == game.AI:
			*note = l.T("picture.thinking")
		case view.Hint != nil:
			*note = l.T("picture.hint")
		case movesElsewhere(m, here, seat):
			*note = l.T("picture.elsewhere")
		case *note == "" && len(m.Players) == 2:
			*note = l.T("picture.to-move")
		}
	}
	for seat := range game.Seat(len(m.Players)) {
		switch note := &view.Notes[seat]; {
		case !m.DrawOffers.Has(seat):
			*note = dotted(*note, clockOf(m, seat))
		case len(m.Players) > 2: // their strips are half as wide
			*note = l.T("picture.offers-draw-short")
		default:
			*note = dotted(l.T("picture.offers-draw"), clockOf(m, seat))
		}
	}
}

// clockOf is the time that a seat has for this turn or, while it waits, for the match. It is "" without such a limit.
func clockOf(m *game.Match, seat game.Seat) string {
	switch {
	case !m.Timed() || m.Players[seat].Role == game.AI || m.Out(seat):
		return ""
	case m.Waiting().Has(seat):
		return shortTime(m.Allowance())
	case m.Clock.Bank > 0:
		return shortTime(m.Left[seat])
	}
	return ""
}

// movesElsewhere reports why a players' pad is grey: the person to move has their board in another room.
func movesElsewhere(m *game.Match, here game.Seats, mover game.Seat) bool {
	return here != 0 && !here.Has(mover) && !m.Simultaneous() && m.Players[mover].Role != game.AI
}

func shortTime(d time.Duration) string {
	if d >= time.Hour && d%time.Hour == 0 {
		return strconv.Itoa(int(d.Hours())) + " h"
	}
	return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60)
}

// places notes each seat's in the picture and returns them in order, if there are more than two.
func places(scene *render.Scene) string {
	m := scene.Match
	if len(m.Outcome.Ranks) <= 2 {
		return ""
	}
	var all [game.MaxSeats]string
	for seat, rank := range m.Outcome.Ranks {
		scene.Notes[seat] = "#" + strconv.Itoa(rank+1)
		all[rank] = dotted(all[rank], []string{"🥇", "🥈", "🥉", "4️⃣"}[rank]+" "+name(scene.Language, m.Players[seat]))
	}
	return dotted(all[:]...)
}
