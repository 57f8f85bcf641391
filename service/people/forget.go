package people

import (
	"context"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Forget erases the asker and their programs. They lose their unfinished matches, and their opponents keep their results.
func (t People) Forget(ctx context.Context, who access.Asker) error {
	return t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		programs, err := tx.ProgramsOf(ctx, who.User)
		for i := 0; i < len(programs) && err == nil; i++ {
			err = forget(ctx, tx, programs[i].ID)
		}
		if err != nil {
			return err
		}
		return forget(ctx, tx, who.User)
	})
}

func forget(ctx context.Context, tx *core.Tx, user game.UserID) error {
	// Tournaments come first, or each resignation would start another match.
	if err := leaveTournaments(ctx, tx, user); err != nil {
		return err
	}
	if err := leaveMatches(ctx, tx, user); err != nil {
		return err
	}
	cups, err := tx.Forget(ctx, user)
	for i := 0; i < len(cups) && err == nil; i++ {
		_, err = tx.ReviseCup(ctx, cups[i], func(t *tournament.Tournament) error {
			t.Forget(user)
			return nil
		})
		err = tx.DiscardIfDamaged(ctx, err) // there is no other way to get their name out of it
	}
	return err
}

func leaveTournaments(ctx context.Context, tx *core.Tx, user game.UserID) error {
	cups, err := tx.TournamentsOf(ctx, user)
	if err != nil {
		return err
	}
	return tx.ReviseCups(ctx, cups, func(t *tournament.Tournament) error {
		if !t.Plays(user) {
			return game.ErrUnchanged
		}
		return t.SignOff(user)
	})
}

func leaveMatches(ctx context.Context, tx *core.Tx, user game.UserID) error {
	actor := game.Actor{User: user}
	quit := func(e *game.Edit) error {
		if e.Status == game.Open {
			return e.Leave(actor)
		}
		return e.Resign(actor, game.Nobody)
	}
	ids, _, err := tx.Find(ctx, core.OwnLive(user))
	for i := 0; i < len(ids) && err == nil; i++ {
		err = tx.DiscardIfDamaged(ctx, tx.Change(ctx, ids[i], quit))
	}
	return err
}
