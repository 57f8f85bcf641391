// Package connect plays an engine that speaks the line protocol as a registered program, through the JSON API.
// It stores nothing: each new event stream begins with all unfinished matches, so either side can restart at any time.
package connect

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"sync"
	"time"

	"kickabout/app/arena"
	"kickabout/game"
	"kickabout/kit/lineprocess"
	"kickabout/kit/workqueue"
)

// Config says where and how to play.
type Config struct {
	Server *url.URL
	Token  string
	Engine []string
	Rules  game.Rules
	// Time is the most that a turn may take.
	Time time.Duration
	// Seek asks for a rated match, on Clock, whenever none is under way.
	Seek  bool
	Clock string
	Log   *slog.Logger
}

const (
	retryGap, longestRetryGap = time.Second / 2, 15 * time.Second
	mostQueued                = 1000
)

// seeking is the queue's key for the job of seeking a match.
const seeking game.ID = "seek"

type connection struct {
	Config
	engine lineprocess.Process
	todo   *workqueue.Queue[game.ID]
	fail   context.CancelCauseFunc

	mu sync.Mutex
	// latest holds the last event of each unfinished match, since the stream began.
	latest map[game.ID]event
}

// Run plays until ctx ends, or until the server refuses for good.
func Run(ctx context.Context, config Config) error {
	running, fail := context.WithCancelCause(ctx)
	c := &connection{Config: config, todo: workqueue.New[game.ID](mostQueued), fail: fail}
	c.latest = map[game.ID]event{}
	c.engine = lineprocess.Process{Command: c.Engine, Variables: arena.Variables(c.Rules.Spec().Kind, nil)}
	if err := c.engine.Start(running); err != nil {
		fail(err)
		return err
	}
	defer c.engine.Stop()
	var worker sync.WaitGroup
	worker.Go(func() { c.todo.Run(running, 1, func(id game.ID) { c.work(running, id) }) })
	c.listen(running)
	if worker.Wait(); ctx.Err() != nil {
		return nil
	}
	return context.Cause(running)
}

func (c *connection) listen(ctx context.Context) {
	for gap := retryGap; ctx.Err() == nil; gap = min(2*gap, longestRetryGap) {
		connected := sync.OnceFunc(func() { c.Log.Info("connected", "server", c.Server.Redacted()) })
		err := c.follow(ctx, c.hear, func() {
			connected()
			if gap = retryGap; c.Seek {
				c.todo.Add(seeking, 0)
			}
		})
		if !retryable(err) {
			c.fail(err)
		}
		c.mu.Lock()
		clear(c.latest)
		c.mu.Unlock()
		select {
		case <-ctx.Done():
		case <-time.After(gap):
			c.Log.Warn("connecting again", "after", err)
		}
	}
}

func (c *connection) hear(e event) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.latest[e.Match.ID] = e; e.Type != "over" {
		c.todo.Add(e.Match.ID, 0)
		return
	}
	delete(c.latest, e.Match.ID)
	won := e.Match.Result.Winner != nil && *e.Match.Result.Winner == e.Seat
	c.Log.Info("over", "match", e.Match.ID, "won", won, "reason", e.Match.Result.Reason)
}

// work answers a match's latest event, and retries after a temporary failure.
func (c *connection) work(ctx context.Context, id game.ID) {
	c.mu.Lock()
	e, idle := c.latest[id], len(c.latest) == 0
	c.mu.Unlock()
	var err error
	switch {
	case id == seeking && idle:
		err = c.post(ctx, "seeks", order{Game: c.Rules.Spec().Kind, Clock: c.Clock})
	case e.Type == "challenge":
		err = c.answerChallenge(ctx, e)
	case e.Type == "turn":
		err = c.playTurn(ctx, e)
	}
	switch {
	case err == nil || ctx.Err() != nil || statusOf(err) == http.StatusConflict: // the stream brings what has changed
	case retryable(err):
		c.Log.Warn("trying again", "match", id, "after", err)
		c.todo.Add(id, 2*retryGap)
	case id == seeking:
		c.fail(err)
	default:
		c.Log.Warn("refused", "match", id, "error", err)
	}
}

func (c *connection) answerChallenge(ctx context.Context, e event) error {
	path := "games/" + string(e.Match.ID)
	if c.canPlay(e) {
		if err := c.post(ctx, path+"/accept", order{}); statusOf(err) != http.StatusTooManyRequests {
			return err
		}
	}
	c.Log.Info("declining: it is another game or variant, or there are too many", "match", e.Match.ID, "game", e.Match.Game)
	return c.post(ctx, path+"/decline", order{})
}
