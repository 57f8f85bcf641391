package coach

import (
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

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

// storedReviews is a memory that all processes share, and that outlives them.
type storedReviews struct{ core *core.Core }

func (s storedReviews) recall(ctx context.Context, id game.ID) (*tutor.Review, bool, error) {
	review, err := s.core.Store.Review(ctx, id)
	return review, review != nil, err
}

func (s storedReviews) keep(ctx context.Context, id game.ID, review *tutor.Review) error {
	if review == nil {
		return nil
	}
	save := func(tx *store.Tx) error { return tx.SaveReview(ctx, id, review) }
	_, err := s.core.Store.Update(ctx, []store.Lock{store.SubjectLock(id)}, save)
	return err
}

// habitMatches is how many of someone's latest reviewed matches show their habit.
const habitMatches = 20

// Habit returns the mistake that the asker makes most in a game. Records, matches on one device and void ones are not theirs to answer for.
func (t Coach) Habit(ctx context.Context, who access.Asker, kind game.Kind) (tutor.Habit, error) {
	ids, err := t.core.Store.ReviewedMatches(ctx, who.Account(), kind, habitMatches)
	if err != nil {
		return tutor.Habit{}, err
	}
	var mistakes []tutor.Mistake
	for _, id := range ids {
		v, matchErr := t.core.Get(ctx, who, id)
		review, err := t.core.Store.Review(ctx, id)
		if _, gone := errors.AsType[*game.Refusal](matchErr); gone {
			continue
		} else if err := errors.Join(matchErr, err); err != nil {
			return tutor.Habit{}, err
		}
		if v.Given == 0 && !v.Voided && v.Own == v.Own.First().Only() {
			mistakes = append(mistakes, review.Of(v.Own)...)
		}
	}
	return tutor.HabitOf(mistakes), nil
}
