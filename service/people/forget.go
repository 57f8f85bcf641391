package people

import (
	"context"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Forget erases the asker and their programs, or a guest by their token. They lose their unfinished matches,
// and their opponents keep their results. A link to one seat cannot erase an account.
func (t People) Forget(ctx context.Context, who access.Asker) error {
	if who.User == "" && who.TokenHash != "" {
		return t.forgetGuest(ctx, who.TokenHash)
	}
	if who.Account() == "" {
		return access.ErrBadPass
	}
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

// Knows reports that anything is stored about the asker's account.
func (t People) Knows(ctx context.Context, who access.Asker) (bool, error) {
	if who.Account() == "" {
		return false, access.ErrBadPass
	}
	personal, err := t.core.Store.Personal(ctx, who.User)
	for _, rows := range personal {
		if len(rows) > 0 {
			return true, nil
		}
	}
	return false, err
}

func (t People) forgetGuest(ctx context.Context, tokenHash string) error {
	// Anyone can make up tokens, and must not cause a write with those.
	if known, err := t.core.Store.KnowsGuest(ctx, tokenHash); !known {
		return err
	}
	return t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		unfinished, err := tx.UnfinishedOfGuest(ctx, tokenHash)
		if err != nil {
			return err
		}
		if err := leaveMatches(ctx, tx, game.Actor{TokenHash: tokenHash}, unfinished); err != nil {
			return err
		}
		return tx.EraseGuest(ctx, tokenHash)
	})
}

func forget(ctx context.Context, tx *core.Tx, user game.UserID) error {
	// Tournaments come first, or each resignation would start another match.
	if err := leaveTournaments(ctx, tx, user); err != nil {
		return err
	}
	unfinished, _, err := tx.Find(ctx, core.OwnLive(user))
	if err != nil {
		return err
	}
	if err := leaveMatches(ctx, tx, game.Actor{User: user}, unfinished); err != nil {
		return err
	}
	cups, err := tx.Erase(ctx, user)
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

func leaveMatches(ctx context.Context, tx *core.Tx, actor game.Actor, ids []game.ID) (err error) {
	quit := func(e *game.Edit) error {
		if e.Status == game.Open {
			return e.Leave(actor)
		}
		return e.Resign(actor, game.Nobody)
	}
	for i := 0; i < len(ids) && err == nil; i++ {
		err = tx.DiscardIfDamaged(ctx, tx.Change(ctx, ids[i], quit))
	}
	return err
}
