package web

import (
	"context"
	"fmt"
	"runtime/debug"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/coach"
	"kickabout/text"
)

// search is a request that may wait for the coach. It runs beside its socket, so that the page can move meanwhile.
type search struct {
	*Site
	request
	match    game.ID
	who      access.Asker
	language text.Language
	// accepted is called before any wait. Until then the socket waits too, which keeps quick replies in order.
	accepted func()
}

type finder func(search, context.Context, *message) error

var searches = map[string]finder{"hint": search.hint, "review": search.review, "replay": search.replay}

func (k *socket) startSearch(ctx context.Context, r request, find finder) error {
	queued, quick := make(chan struct{}), make(chan message, 1)
	s, replies := search{Site: k.Site, request: r, match: k.Match, who: k.who, language: k.language}, quick
	s.accepted = func() {
		replies = k.found
		close(queued)
	}
	k.searching.Go(func() {
		reply := s.reply(ctx, find)
		select {
		case replies <- reply:
		case <-ctx.Done():
		}
	})
	select {
	case reply := <-quick:
		return k.send(reply)
	case <-queued:
		return nil
	case <-ctx.Done():
		return errLine
	}
}

func (s search) reply(ctx context.Context, find finder) (reply message) {
	defer func() {
		if cause := recover(); cause != nil {
			reply.Problem = s.explain(ctx, s.language, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	patiently, cancel := context.WithTimeout(ctx, coach.Patience)
	defer cancel()
	reply.Key = s.Key
	if err := find(s, patiently, &reply); err != nil {
		reply.Problem = s.explain(ctx, s.language, err)
	}
	return reply
}

type hint struct {
	// Version is the one that the hint is for. The player may have moved since.
	Version int         `json:"version"`
	Moves   []game.Move `json:"moves"`
	Chance  float64     `json:"chance"`
}

func (s search) hint(ctx context.Context, reply *message) error {
	if err := spend(s.searches, s.who); err != nil {
		return err
	}
	v, advice, err := s.Service.Coach.Hint(ctx, s.who, s.match, s.Version, s.accepted)
	if err == nil {
		reply.Hint = &hint{v.Version, advice.Moves, advice.Chance}
	}
	return err
}

type review struct {
	Chances  []float64 `json:"chances"`
	Mistakes []mistake `json:"mistakes"`
	// Worst is the index of the one to show first.
	Worst int `json:"worst"`
}

type mistake struct {
	Turn   int         `json:"turn"`
	Mover  game.Seat   `json:"mover"`
	Played []game.Move `json:"played"`
	Better []game.Move `json:"better"`
	From   float64     `json:"from"`
	To     float64     `json:"to"`
}

func (s search) review(ctx context.Context, reply *message) error {
	if err := spend(s.searches, s.who); err != nil {
		return err
	}
	v, r, err := s.Service.Coach.Review(ctx, s.who, s.match, s.accepted)
	if r == nil {
		return err
	}
	reply.Review = &review{r.Chances, []mistake{}, r.Worst(v.Own)}
	for _, m := range r.Mistakes {
		reply.Review.Mistakes = append(reply.Review.Mistakes, mistake{m.Turn, m.Mover, m.Played, m.Better, m.From, m.To})
	}
	return err
}

// longLog is the length from which a replay is as much work as a search.
const longLog = 2000

func (s search) replay(ctx context.Context, reply *message) error {
	v, err := s.Service.Matches.Ended(ctx, s.who, s.match)
	if err != nil {
		return err
	}
	look := func() error {
		stops := v.Log.Stops()
		past, err := v.At(stops[min(max(s.Stop, 0), len(stops)-1)])
		if err != nil {
			return err
		}
		p, err := s.position(past, v.Own, game.Nobody, s.language)
		reply.Position = &p
		return err
	}
	if len(v.Log) <= longLog {
		return look()
	}
	s.accepted()
	return s.Service.Coach.InLine(ctx, s.who, look)
}
