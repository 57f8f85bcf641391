package web

import (
	"context"

	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
	"kickabout/web/screen"
)

func (s *Site) list(l text.Language, matches []*access.View) []screen.Listed {
	all := s.Sketchers.List(l, matches)
	for i, v := range matches {
		all[i].Seeking = lobby.NeedsAttending(v)
	}
	return all
}

// history is a part of the asker's finished matches. Next is the offset of the part after it, or -1.
type history struct {
	Matches []screen.Listed `json:"matches"`
	Next    int             `json:"next"`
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
	screen.Listed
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
