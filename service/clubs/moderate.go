package clubs

import (
	"cmp"
	"context"
	"errors"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

var (
	errNotAMember   = game.Refuse("not-a-member")
	errOutranked    = &game.Refusal{Code: "outranked", Class: game.Forbidden}
	errNoCustomName = &game.Refusal{Code: "no-custom-name", Class: game.Conflict}
)

// checkModerator refuses anyone but the admins of the asker's community, and its moderators who are not barred.
func checkModerator(ctx context.Context, from *store.Reader, who access.Asker) error {
	club, err := from.Club(ctx, who.Place.Community)
	switch {
	case err != nil || who.Admin:
		return err
	case !who.Moderates(club):
		return access.ErrAdminsOnly
	}
	return core.RefuseBarred(ctx, from, who.User, who.Place.Community)
}

// checkAuthority is checkModerator for an act on a member, if it names one.
func checkAuthority(ctx context.Context, from *store.Reader, who access.Asker, member game.UserID) error {
	if err := checkModerator(ctx, from, who); err != nil || who.MayActOn(member) {
		return err
	}
	return errOutranked
}

// moderate checks the asker's right, does the work and logs the act, all in one transaction.
// Work that returns game.ErrUnchanged is kept, but not logged.
func (t Clubs) moderate(ctx context.Context, who access.Asker, act Act, work func(*core.Tx) error) error {
	if err := checkAuthority(ctx, &t.core.Store.Reader, who, act.Member); err != nil { // first, so that a stranger cannot take the lock
		return err
	}
	return core.Explain(t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		if err := checkModerator(ctx, &tx.Reader, who); err != nil { // they may have been barred while they waited for it
			return err
		}
		switch err := work(tx); {
		case errors.Is(err, game.ErrUnchanged):
			return nil
		case err != nil:
			return err
		}
		return tx.LogAct(ctx, who, act)
	}))
}

// Cancel calls off a match or a tournament, or removes a damaged one.
func (t Clubs) Cancel(ctx context.Context, who access.Asker, id game.ID) error {
	return t.moderate(ctx, who, Act{Kind: "cancel", Subject: id}, func(tx *core.Tx) error {
		found, err := t.core.Examine(ctx, &tx.Reader, id)
		switch {
		case err != nil || found.Community != who.Place.Community:
			return cmp.Or[error](err, game.ErrNotFound)
		case found.Damaged:
			return tx.Discard(ctx, id, found.Community)
		case found.Match != nil:
			return tx.Change(ctx, id, (*game.Edit).Cancel)
		}
		_, err = tx.ReviseCup(ctx, id, (*tournament.Tournament).Cancel)
		return err
	})
}

// Void takes back what a match did to ratings and records, and closes its reports.
func (t Clubs) Void(ctx context.Context, who access.Asker, id game.ID) error {
	return t.moderate(ctx, who, Act{Kind: "void", Subject: id}, func(tx *core.Tx) error {
		if _, err := tx.CloseReports(ctx, who.Place.Community, id); err != nil {
			return err
		}
		return tx.Change(ctx, id, func(e *game.Edit) error {
			if e.Community != who.Place.Community || e.Community == "" {
				return game.ErrNotFound
			}
			if err := e.Void(); err != nil {
				return err
			}
			return tx.Unrate(ctx, e.Before)
		})
	})
}

// ToResetName returns why ResetName would be refused, so that no question is asked in vain.
// A name is the same on every server, so the front end must say whether the member belongs to this one.
func (t Clubs) ToResetName(ctx context.Context, who access.Asker, member game.UserID, belongs bool) error {
	if err := checkAuthority(ctx, &t.core.Store.Reader, who, member); err != nil {
		return err
	}
	return checkCustomName(ctx, &t.core.Store.Reader, member, belongs)
}

func checkCustomName(ctx context.Context, from *store.Reader, member game.UserID, belongs bool) error {
	if !belongs {
		return errNotAMember
	}
	profile, err := from.Profile(ctx, member)
	if err == nil && profile.Name == "" {
		return errNoCustomName
	}
	return err
}

// ResetName takes a member's custom name away.
func (t Clubs) ResetName(ctx context.Context, who access.Asker, member access.Person, belongs bool) error {
	return t.moderate(ctx, who, Act{Kind: "reset-name", Member: member.User}, func(tx *core.Tx) error {
		if err := checkCustomName(ctx, &tx.Reader, member.User, belongs); err != nil {
			return err
		}
		_, err := tx.ChangeProfile(ctx, member.At(who.Place), func(p *game.Profile) { p.Name = "" })
		return err
	})
}
