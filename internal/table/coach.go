package table

import (
	"context"

	"kickabout/game"
	"kickabout/internal/tutor"
)

// Coach gives hints, reviews and puzzles. Its searches stand in line with the AI's own.
type Coach struct{ *core }

// Advises reports whether a game has hints and reviews.
func (t Coach) Advises(kind game.Kind) bool { return t.games[kind].Coach != nil }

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
	err = t.service.Advise(ctx, func(budget game.Budget) { hint = t.games[m.Kind].Coach.Hint(v.Match, budget) })
	return v, hint, err
}

// Review is for a match that is over. It is nil if there is nothing to review. Accepted is called before the search begins.
func (t Coach) Review(ctx context.Context, who Asker, id game.ID, accepted func()) (v *View, review *tutor.Review, err error) {
	if v, err = Matches(t).Ended(ctx, who, id); err != nil {
		return nil, nil, err
	}
	if !t.Advises(v.Kind) {
		return nil, nil, game.ErrNoAdvice
	}
	accepted()
	err = t.service.Advise(ctx, func(budget game.Budget) { review = t.games[v.Kind].Coach.Review(v.Match, budget) })
	return v, review, err
}

// InLine runs other work that is as heavy as a search.
func (t Coach) InLine(ctx context.Context, work func() error) (err error) {
	if busy := t.service.Advise(ctx, func(game.Budget) { err = work() }); busy != nil {
		return busy
	}
	return err
}

func (t Coach) puzzler() (game.Kind, tutor.Puzzler, error) {
	for _, rules := range t.service.Library {
		if kind := rules.Spec().Kind; t.games[kind].Puzzler != nil {
			return kind, t.games[kind].Puzzler, nil
		}
	}
	return "", nil, game.ErrNotFound
}

// Puzzle applies an action to the asker's puzzle; see tutor.Puzzler.
func (t Coach) Puzzle(ctx context.Context, who Asker, action string) (puzzle tutor.Puzzle, err error) {
	kind, puzzler, err := t.puzzler()
	if err != nil {
		return puzzle, err
	}
	solver, err := t.player(ctx, who)
	if err != nil {
		return puzzle, err
	}
	user, topic := who.person(), "puzzle "+string(kind)
	if who.Guest && who.Only == "" {
		user = game.UserID("guest " + who.TokenHash)
	}
	if user == "" {
		return puzzle, ErrBadPass
	}
	before, err := t.service.Store.Note(ctx, user, topic)
	if err != nil {
		return puzzle, err
	}
	puzzle, after, err := puzzler.Puzzle(before, action, t.service.Now())
	if err != nil {
		return puzzle, err
	}
	puzzle.Match.Players[puzzle.Solver] = solver
	return puzzle, t.swapNote(ctx, user, topic, before, after)
}

// swapNote lets one of two quick steps through, without a transaction being open while a step is judged.
func (t Coach) swapNote(ctx context.Context, user game.UserID, topic, before, after string) error {
	return game.UpdateLocking(ctx, t.service.Store, []game.Lock{user.Lock()}, func(tx game.Tx) error {
		switch stored, err := tx.Note(ctx, user, topic); {
		case err != nil:
			return err
		case stored != before:
			return game.ErrStale
		}
		return tx.SaveNote(ctx, user, topic, after)
	})
}
