package web

import (
	"context"

	"kickabout/game"
	"kickabout/render"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
)

// listed is a match in a list.
type listed struct {
	ID     game.ID     `json:"id"`
	Game   game.Kind   `json:"game"`
	Status game.Status `json:"status"`
	// Names holds the viewer's opponents, or else all who have a seat.
	Names  []string `json:"names"`
	Awaits bool     `json:"awaits"`
	// Seeking says that it is a seek which needs the page to stay open.
	Seeking bool `json:"seeking"`
	// Until is when the turn runs out, in Unix milliseconds, or 0.
	Until int64  `json:"until"`
	Terms string `json:"terms"`
	// Result is won, lost, drawn, or "" where no one seat is the viewer's. Note says it in words.
	Result  string           `json:"result"`
	Note    string           `json:"note"`
	Board   render.Miniature `json:"board"`
	Flipped bool             `json:"flipped"`
}

func (s *Site) miniature(m *game.Match) render.Miniature {
	return s.Painters[m.Kind].Miniature(m.State, render.Dress(m.Players))
}

func (s *Site) list(l text.Language, matches []*access.View) []listed {
	all := make([]listed, len(matches))
	for i, v := range matches {
		all[i] = listed{
			ID: v.ID, Game: v.Kind, Status: v.Status, Names: opponents(l, v), Awaits: v.Awaits(), Seeking: lobby.NeedsAttending(v),
			Terms: l.Pace(v.TurnTime, v.Clock), Board: s.miniature(v.Match), Flipped: bottom(v.Match, v.Own) == 1,
		}
		if v.Timed() {
			all[i].Until = v.Until.UnixMilli()
		}
		if v.Status == game.Finished {
			all[i].Result, all[i].Note = resultFor(l, v)
		}
	}
	return all
}

func opponents(l text.Language, v *access.View) []string {
	shown := ^v.Players.With(game.Vacant)
	if v.Own != 0 && v.Own == v.Own.First().Only() {
		shown &^= v.Own
	}
	names := []string{}
	for seat := range game.Seat(len(v.Players)) {
		if shown.Has(seat) {
			names = append(names, nameOf(l, v.Match, seat))
		}
	}
	return names
}

func resultFor(l text.Language, v *access.View) (result, note string) {
	seat, winner := v.Own.First(), v.Outcome.Winner()
	switch {
	case seat == game.Nobody || v.Own != seat.Only():
		if winner == game.Nobody {
			return "", l.T("picture.draw")
		}
		return "", l.T("picture.wins", "Name", nameOf(l, v.Match, winner))
	case seat == winner:
		result, note = "won", l.T("home.won")
	case v.Outcome.Ranks[seat] == 0:
		result, note = "drawn", l.T("picture.draw")
	default:
		result, note = "lost", l.T("home.lost")
	}
	if change := v.ChangeOf(seat); change != (game.Change{}) {
		note += " · " + text.Change(change)
	}
	return result, note
}

// history is a part of the asker's finished matches. Next is the offset of the part after it, or -1.
type history struct {
	Matches []listed `json:"matches"`
	Next    int      `json:"next"`
}

func (s *Site) history(ctx context.Context, f *form) (history, error) {
	const part = 3 * listedEach
	who, err := s.reader(ctx, f)
	if err != nil {
		return history{}, err
	}
	earlier, more, err := s.Service.Matches.Earlier(ctx, who, f.Offset, part)
	out := history{s.list(f.language(), earlier), -1}
	if more {
		out.Next = f.Offset + part
	}
	return out, err
}

// invitation is the match that a code leads to.
type invitation struct {
	listed
	Host string `json:"host"`
	// Seated says that the viewer has a seat in it already.
	Seated bool `json:"seated"`
	You    you  `json:"you"`
}

func (s *Site) invitation(ctx context.Context, f *form) (invitation, error) {
	who, err := s.reader(ctx, f)
	if err != nil {
		return invitation{}, err
	}
	v, err := s.Service.Lobby.LookUp(ctx, who, f.Code)
	if err != nil {
		return invitation{}, err
	}
	profile, err := s.Service.People.Settings(ctx, who)
	l := f.language()
	return invitation{s.list(l, []*access.View{v})[0], l.Player(v.Players[v.Host]), v.Own != 0, describeYou(who, profile)}, err
}
