// Package coach gives hints, reviews and puzzles. Its searches give way to the AI's turns.
package coach

import (
	"context"
	"time"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Patience is how long a front end should wait for the coach: long enough for a full queue.
const Patience = 10 * time.Minute

// Coach gives hints and reviews. Hints have a queue of their own, since someone waits for one to make a move.
type Coach struct {
	core    *core.Core
	long    *queue
	hints   *answers[position, game.Advice]
	reviews *answers[game.ID, *tutor.Review]
}

type position struct {
	match   game.ID
	version int
}

// New returns the use cases.
func New(c *core.Core) (Coach, Puzzles) {
	long := newQueue(c)
	return Coach{c, long, newAnswers[position, game.Advice](newQueue(c)), newAnswers[game.ID, *tutor.Review](long)}, Puzzles{c}
}

// Hint is for a match against the AI, which then counts as assisted. Accepted is called before any wait.
func (t Coach) Hint(
	ctx context.Context, who access.Asker, id game.ID, version int, accepted func(),
) (v *access.View, hint game.Advice, err error) {
	v, err = t.core.Act(ctx, who, id, func(e *core.Edit) error {
		if !e.HasCoach() {
			return game.ErrNoAdvice
		}
		return e.Assist(who.Actor, version)
	})
	if err != nil {
		return nil, hint, err
	}
	hint, err = t.hints.get(ctx, who, position{v.ID, v.Version}, accepted, func() (game.Advice, error) {
		return tutor.Advise(v.Rules.(game.Analyst), v.Match), nil
	})
	if err == nil {
		v, err = t.keepHint(ctx, who, v, hint)
	}
	return v, hint, err
}

// Review is for a match that is over. It is nil if there is nothing to review. Accepted is called before any wait.
func (t Coach) Review(ctx context.Context, who access.Asker, id game.ID, accepted func()) (v *access.View, r *tutor.Review, err error) {
	if v, err = t.core.Ended(ctx, who, id); err != nil {
		return nil, nil, err
	}
	if !v.HasCoach() {
		return nil, nil, game.ErrNoAdvice
	}
	r, err = t.reviews.get(ctx, who, v.ID, accepted, func() (*tutor.Review, error) {
		return tutor.NewReview(v.Rules.(game.Analyst), v.Match, func() error {
			t.core.Searches.GiveWay(ctx)
			return ctx.Err()
		})
	})
	return v, r, err
}

// InLine runs other long work in the reviews' queue.
func (t Coach) InLine(ctx context.Context, who access.Asker, work func() error) error {
	return t.long.enter(ctx, who, func() {}, func() error { return t.long.run(ctx, work) })
}
