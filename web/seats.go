package web

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"kickabout/game"
	"kickabout/game/record"
	"kickabout/service/access"
	"kickabout/service/lobby"
	"kickabout/text"
	"kickabout/web/screen"
)

func (s *Site) sit(ctx context.Context, f *form, take func(access.Asker) (*access.View, error)) (screen.Seat, error) {
	who, err := s.enrolled(ctx, f, s.seats)
	if err != nil {
		return screen.Seat{}, err
	}
	v, err := take(who)
	if err != nil {
		return screen.Seat{}, err
	}
	pass, err := s.Service.Passes.Issue(ctx, who, v)
	return screen.Seat{Match: v.ID, Pass: pass}, err
}

func (s *Site) create(ctx context.Context, f *form) (screen.Seat, error) {
	w := lobby.Wish{
		Kind: f.Game, Options: f.Options, Seats: f.Seats, Language: string(f.language()), Visibility: game.Private,
		Clock: f.Clock, Casual: f.Casual, TurnTime: time.Duration(f.TurnSeconds) * time.Second,
	}
	begin := s.Service.Lobby.Create
	switch f.Against {
	case "record":
		return s.importRecord(ctx, f)
	case "seek":
		begin = s.seek
	case "program":
		w.Program = f.Program
	case "ai":
		w.Level, w.AI = f.Level, true
	case "device":
		w.SecondPlayer, w.FaceToFace = cmp.Or(strings.TrimSpace(f.Second), f.language().Numbered("2")), f.FaceToFace
	case "anyone":
		w.Visibility, w.WithCode = game.Public, true
	}
	return s.sit(ctx, f, func(who access.Asker) (*access.View, error) { return begin(ctx, who, w) })
}

// importRecord falls back on the picked game only if the record names none.
func (s *Site) importRecord(ctx context.Context, f *form) (screen.Seat, error) {
	var remarks []record.Remark
	l := f.language()
	pasted := lobby.Pasted{Text: f.Record, Number: f.Number, Unnamed: l.Numbered}
	next, err := s.sit(ctx, f, func(who access.Asker) (v *access.View, err error) {
		if v, remarks, err = s.Service.Lobby.Import(ctx, who, pasted); errors.Is(err, record.ErrWhichGame) {
			pasted.Kind = f.Game
			v, remarks, err = s.Service.Lobby.Import(ctx, who, pasted)
		}
		return v, err
	})
	if several, ok := errors.AsType[*record.SeveralGames](err); ok {
		return screen.Seat{Remark: l.Refusal(several.Refusal, screen.Quote), Games: text.Contents(several, len(several.Headings))}, nil
	}
	next.Remark = l.Remarks(remarks)
	return next, err
}

// join leads whoever has a seat in the match already to that seat.
func (s *Site) join(ctx context.Context, f *form) (screen.Seat, error) {
	return s.sit(ctx, f, func(who access.Asker) (v *access.View, err error) {
		if f.Code != "" {
			v, err = s.Service.Lobby.JoinByCode(ctx, who, f.Code)
		} else {
			v, err = s.Service.Lobby.Join(ctx, who, f.Match)
		}
		if !errors.Is(err, game.ErrSeated) && !errors.Is(err, game.ErrStarted) && !errors.Is(err, game.ErrOver) {
			return v, err
		}
		if f.Code != "" {
			return s.Service.Lobby.LookUp(ctx, who, f.Code)
		} else if v != nil && v.Own != 0 {
			return v, nil
		}
		return nil, err
	})
}
