// Package coach gives hints, reviews and puzzles. Its searches share the cores with the AI's own.
package coach

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
)

// Coach gives hints and reviews.
type Coach struct {
	core *core.Core
	// reviews spares a search for each step through one.
	reviews *lru.Cache[game.ID, *tutor.Review]
}

// New returns the use cases.
func New(c *core.Core) (Coach, Puzzles) {
	reviews, _ := lru.New[game.ID, *tutor.Review](256) // only a size below 1 fails
	return Coach{c, reviews}, Puzzles{c}
}

// Hint is for a match against the AI, which then counts as assisted. Accepted is called before the search begins.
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
	accepted()
	err = t.core.Searches.Heavy(ctx, func() { hint = tutor.Advise(v.Rules.(game.Analyst), v.Match) })
	return v, hint, err
}

// Review is for a match that is over. It is nil if there is nothing to review. Accepted is called before the search begins.
func (t Coach) Review(ctx context.Context, who access.Asker, id game.ID, accepted func()) (v *access.View, r *tutor.Review, err error) {
	if v, err = t.core.Ended(ctx, who, id); err != nil {
		return nil, nil, err
	}
	if !v.HasCoach() {
		return nil, nil, game.ErrNoAdvice
	}
	if known, ok := t.reviews.Get(v.ID); ok {
		return v, known, nil
	}
	accepted()
	if err = t.core.Searches.Heavy(ctx, func() { r = tutor.NewReview(v.Rules.(game.Analyst), v.Match) }); err == nil {
		t.reviews.Add(v.ID, r)
	}
	return v, r, err
}

// InLine runs other work that is as heavy as a search.
func (t Coach) InLine(ctx context.Context, work func() error) (err error) {
	if busy := t.core.Searches.Heavy(ctx, func() { err = work() }); busy != nil {
		return busy
	}
	return err
}
