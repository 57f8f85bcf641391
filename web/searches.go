package web

import (
	"context"
	"fmt"
	"runtime/debug"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/coach"
	"kickabout/text"
	"kickabout/web/screen"
)

// search is a request that may wait for the coach. It runs beside its socket, so that the page can move meanwhile.
type search struct {
	*Site
	screen.Request
	match    game.ID
	who      access.Asker
	language text.Language
	// accepted is called before any wait. Until then the socket waits too, which keeps quick replies in order.
	accepted func()
}

type finder func(search, context.Context, *screen.Message) error

var searches = map[string]finder{"hint": search.hint, "review": search.review, "replay": search.replay, "refutation": search.refutation}

func (k *socket) startSearch(ctx context.Context, r screen.Request, find finder) error {
	queued, quick := make(chan struct{}), make(chan screen.Message, 1)
	s, replies := search{Site: k.Site, Request: r, match: k.Match, who: k.who, language: k.language}, quick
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

func (s search) reply(ctx context.Context, find finder) (reply screen.Message) {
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

func (s search) hint(ctx context.Context, reply *screen.Message) error {
	if err := spend(s.searches, s.who); err != nil {
		return err
	}
	v, advice, err := s.Service.Coach.Hint(ctx, s.who, s.match, s.Version, s.accepted)
	if err == nil {
		reply.Hint = &screen.Hint{Version: v.Version, Moves: advice.Moves, Chance: advice.Chance}
	}
	return err
}

func (s search) review(ctx context.Context, reply *screen.Message) error {
	if err := spend(s.searches, s.who); err != nil {
		return err
	}
	v, r, err := s.Service.Coach.Review(ctx, s.who, s.match, s.accepted)
	if err == nil {
		reply.Review = screen.NewReview(v, r, s.language)
	}
	return err
}

func (s search) refutation(ctx context.Context, reply *screen.Message) error {
	v, r, err := s.Service.Coach.Review(ctx, s.who, s.match, s.accepted)
	if err == nil {
		reply.Position, err = s.Sketchers.Refutation(v, r, s.Request, s.language)
	}
	return err
}

// longLog is the length from which a replay is as much work as a search.
const longLog = 2000

func (s search) replay(ctx context.Context, reply *screen.Message) error {
	v, err := s.Service.Matches.Ended(ctx, s.who, s.match)
	if err != nil {
		return err
	}
	look := func() (err error) {
		reply.Position, err = s.Sketchers.Replay(v, s.Stop, s.language)
		return err
	}
	if len(v.Log) <= longLog {
		return look()
	}
	s.accepted()
	return s.Service.Coach.InLine(ctx, s.who, look)
}
