package coach

import (
	"cmp"
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tutor"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Posted returns a day's puzzle for a daily post: the first game's, as nobody has touched it.
func (t Puzzles) Posted(day game.Day) (tutor.Puzzle, error) {
	book := t.core.Books[cmp.Or(t.Kinds()...)]
	if book == nil {
		return tutor.Puzzle{}, game.ErrNotFound
	}
	puzzle, _, err := book.Puzzle(tutor.Notes{}, tutor.Daily, day.Time())
	return puzzle, err
}

// listSolver names the asker on their community's posts, if they have solved its puzzle of the day.
func (t Puzzles) listSolver(ctx context.Context, who access.Asker, p tutor.Puzzle, today game.Day, club game.Club) error {
	hasPosts := club.Daily.Room != "" || club.Panel.Room != ""
	if !hasPosts || !p.Solved() || game.Day(p.Day) != today || p.Match.Kind != cmp.Or(t.Kinds()...) {
		return nil
	}
	_, err := t.core.ChangeRegular(ctx, who, func(tx *core.Tx, r *store.Regular) error {
		if r.SolvedDay >= today {
			return game.ErrUnchanged
		}
		if r.SolvedDay != today-1 {
			r.Streak = 0
		}
		r.SolvedDay, r.SolvedAt, r.Streak = today, t.core.Now(), r.Streak+1
		return core.RefuseBarred(ctx, &tx.Reader, who.User, who.Place.Community)
	})
	if errors.Is(err, game.ErrBarred) { // they still have their private puzzle
		return nil
	}
	return err
}
