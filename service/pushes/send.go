package pushes

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"kickabout/game"
	"kickabout/kit/chore"
	"kickabout/kit/webpush"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

const (
	// A claimed push may wait for one request to make room, and then makes its own. Its lease outlasts both.
	atOnce         = 64
	requestTimeout = 10 * time.Second
	lease          = time.Minute
	// stopGrace lets a request under way be answered and noted, so that the next start does not repeat it.
	stopGrace = 3 * time.Second

	mostTries              = 5
	firstWait, longestWait = 10 * time.Second, time.Hour
	shortestTTL            = time.Minute
)

// Compose returns the payload that tells a viewer of their match.
type Compose func(v *access.View, reason game.CallReason, language string) []byte

// Run sends what is due until ctx ends. It runs in every process, and another takes over what a dead one has claimed.
func (t Pushes) Run(ctx context.Context, compose Compose) {
	sending, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })
	var underWay errgroup.Group
	underWay.SetLimit(atOnce)
	chore.Every(ctx, t.core.Tick, func() {
		for more := true; more; {
			now := t.core.Now()
			due, err := t.core.Store.ClaimPushes(ctx, now, now.Add(lease), atOnce)
			t.warn(ctx, err)
			for _, id := range due {
				underWay.Go(func() error {
					t.warn(sending, t.settle(sending, id, compose))
					return nil
				})
			}
			more = len(due) == atOnce
		}
	})
	_ = underWay.Wait() // each has logged its own
}

func (t Pushes) warn(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		t.core.Log.Warn("pushes are waiting for the database", "error", err)
	}
}

// settle sends a claimed push, and then removes or postpones it. After an error it comes up again when its lease is over.
func (t Pushes) settle(ctx context.Context, id game.ID, compose Compose) error {
	d, err := t.prepare(ctx, id, compose)
	if errors.Is(err, game.ErrNotFound) || errors.Is(err, errNoNews) || core.IsDamage(err) {
		return t.core.Store.RemovePushes(ctx, id)
	} else if err != nil {
		return err
	}
	request, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err = webpush.Client{Transport: t.core.PushTransport}.Send(request, d.from, d.to, d.message)
	switch unavailable, passing := errors.AsType[*webpush.Unavailable](err); {
	case ctx.Err() != nil:
		return ctx.Err()
	case passing && d.failures+1 < mostTries:
		wait := min(max(firstWait<<d.failures, unavailable.RetryAfter), longestWait)
		return t.core.Store.PostponePush(ctx, id, t.core.Now().Add(wait))
	case errors.Is(err, webpush.ErrGone):
		if err := t.core.Store.DropEndpoint(ctx, d.to.Endpoint); err != nil {
			return err
		}
	case err != nil:
		t.core.Log.Warn("a push was not delivered", "service", d.to.Host(), "error", err)
	}
	return t.core.Store.RemovePushes(ctx, id)
}

// delivery is a push that is ready to go.
type delivery struct {
	from     webpush.Key
	to       webpush.Subscription
	message  webpush.Message
	failures int
}

var errNoNews = errors.New("the push is no longer needed")

// prepare returns game.ErrNotFound if the push, its subscription or its match has gone.
func (t Pushes) prepare(ctx context.Context, id game.ID, compose Compose) (delivery, error) {
	p, err := t.core.Store.Push(ctx, id)
	if err != nil {
		return delivery{}, err
	}
	s, err := t.core.Store.Subscription(ctx, p.SignIn)
	if err != nil {
		return delivery{}, err
	}
	v, err := t.news(ctx, p, s.Holder)
	if err != nil {
		return delivery{}, err
	}
	key, err := t.core.Store.PushKey(ctx)
	return delivery{from: key, to: s.Subscription, failures: p.Failures, message: webpush.Message{
		Payload: compose(v, p.Reason, s.Language), Topic: string(v.ID), TTL: max(v.Until.Sub(t.core.Now()), shortestTTL), Site: s.Site,
	}}, err
}

// news returns the holder's view of the match, unless the push has been overtaken.
func (t Pushes) news(ctx context.Context, p store.Push, holder string) (*access.View, error) {
	m, err := t.core.Match(ctx, p.Match)
	if err != nil {
		return nil, err
	}
	if !m.IsNews(p.Push) || m.Players[p.Seat].Holder() != holder {
		return nil, errNoNews
	}
	return t.core.View(access.Asker{Actor: m.Players[p.Seat].Actor()}, m), nil
}
