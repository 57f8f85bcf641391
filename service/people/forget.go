package people

import (
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Forget erases the asker and their programs, or a guest by their token. They lose their unfinished matches,
// and their opponents keep their results. A link to one seat cannot erase an account, or a guest who has a sign-in.
func (t People) Forget(ctx context.Context, who access.Asker) error {
	if erasableGuest(who) {
		return t.forgetGuests(ctx, []string{who.TokenHash})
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

func erasableGuest(who access.Asker) bool {
	return who.User == "" && who.TokenHash != "" && (who.SignedIn() || who.Pass.SignIn == "")
}

// ForgetBrowser erases the guest that a browser stands for, on all their devices, and the guests whose passes it holds.
// Accounts and bad passes are skipped.
func (t People) ForgetBrowser(ctx context.Context, browserKey string, passes []string) error {
	tokenHashes := []string{access.HashSecret(browserKey)}
	switch who, err := SignIns(t).Open(ctx, browserKey, access.Asker{}); {
	case err == nil && who.SignedIn() && who.Guest:
		tokenHashes = append(tokenHashes, who.TokenHash)
	case err != nil && !errors.Is(err, ErrSignedOut):
		return err
	}
	for _, pass := range passes {
		switch who, err := Passes(t).Open(ctx, pass); {
		case err == nil && erasableGuest(who):
			tokenHashes = append(tokenHashes, who.TokenHash)
		case err != nil && !errors.Is(err, access.ErrBadPass):
			return err
		}
	}
	return t.forgetGuests(ctx, tokenHashes)
}

func (t People) forgetGuests(ctx context.Context, tokenHashes []string) error {
	var known []string // anyone can make up tokens, and must not cause a write with those
	for _, tokenHash := range tokenHashes {
		if stored, err := t.core.Store.KnowsGuest(ctx, tokenHash); err != nil {
			return err
		} else if stored {
			known = append(known, tokenHash)
		}
	}
	if known == nil {
		return nil
	}
	return t.core.Update(ctx, store.Everything, func(tx *core.Tx) (err error) {
		for i := 0; i < len(known) && err == nil; i++ {
			err = removeGuest(ctx, tx, known[i], tx.EraseGuest)
		}
		return err
	})
}

// removeGuest takes a guest out of their matches, and applies remove to their token and to those that they have taken over.
func removeGuest(ctx context.Context, tx *core.Tx, tokenHash string, remove func(context.Context, string) error) error {
	former, err := tx.FormerTokens(ctx, tokenHash)
	if err != nil {
		return err
	}
	for _, hash := range append(former, tokenHash) {
		unfinished, err := tx.UnfinishedOfGuest(ctx, hash)
		if err != nil {
			return err
		}
		if err := leaveMatches(ctx, tx, game.Actor{TokenHash: hash}, unfinished); err != nil {
			return err
		}
		if err := remove(ctx, hash); err != nil {
			return err
		}
	}
	return nil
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
