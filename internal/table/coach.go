package table

import (
	"context"

	lru "github.com/hashicorp/golang-lru/v2"

	"kickabout/game"
	"kickabout/game/tutor"
)

// Coach gives hints and reviews. Its searches stand in line with the AI's own.
type Coach struct {
	*core
	// reviews spares a search for each step through one.
	reviews *lru.Cache[game.ID, *tutor.Review]
}

const keptReviews = 256

// Advises reports whether a game has hints and reviews.
func (t Coach) Advises(kind game.Kind) bool {
	rules, _ := t.service.Library.Find(kind)
	_, ok := rules.(game.Analyst)
	return ok
}

// Hint is for a match against the AI, which then counts as assisted. Accepted is called before the search begins.
func (t Coach) Hint(ctx context.Context, who Asker, id game.ID, version int, accepted func()) (v *View, hint tutor.Hint, err error) {
	m, err := t.find(ctx, who, id)
	if err != nil {
		return nil, hint, err
	}
	if !t.Advises(m.Kind) {
		return nil, hint, game.ErrNoAdvice
	}
	if v, err = t.answer(who)(t.service.Assist(ctx, m.ID, who.Actor, version)); err != nil {
		return nil, hint, err
	}
	accepted()
	err = t.service.Advise(ctx, func(game.Budget) { hint = tutor.Advise(m.Rules.(game.Analyst), v.Match) })
	return v, hint, err
}

// Review is for a match that is over. It is nil if there is nothing to review. Accepted is called before the search begins.
func (t Coach) Review(ctx context.Context, who Asker, id game.ID, accepted func()) (v *View, review *tutor.Review, err error) {
	if v, err = (Matches{t.core}).Ended(ctx, who, id); err != nil {
		return nil, nil, err
	}
	if !t.Advises(v.Kind) {
		return nil, nil, game.ErrNoAdvice
	}
	if known, ok := t.reviews.Get(v.ID); ok {
		return v, known, nil
	}
	accepted()
	if err = t.service.Advise(ctx, func(game.Budget) { review = tutor.NewReview(v.Rules.(game.Analyst), v.Match) }); err == nil {
		t.reviews.Add(v.ID, review)
	}
	return v, review, err
}

// InLine runs other work that is as heavy as a search.
func (t Coach) InLine(ctx context.Context, work func() error) (err error) {
	if busy := t.service.Advise(ctx, func(game.Budget) { err = work() }); busy != nil {
		return busy
	}
	return err
}
