package clubs

import (
	"cmp"
	"context"

	"kickabout/game"
	"kickabout/game/tournament"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

var errNotAMember = game.Refuse("not-a-member")

// moderate checks the asker's right, does the work and logs the act, all in one transaction.
func (t Clubs) moderate(ctx context.Context, who access.Asker, act Act, work func(*core.Tx) error) error {
	if err := checkModerator(ctx, &t.core.Store.Reader, who); err != nil { // first, so that a stranger cannot take the lock
		return err
	}
	return core.Explain(t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		if err := work(tx); err != nil {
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

// Void takes back what a match did to ratings and records.
func (t Clubs) Void(ctx context.Context, who access.Asker, id game.ID) error {
	return t.moderate(ctx, who, Act{Kind: "void", Subject: id}, func(tx *core.Tx) error {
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

// Bar keeps a member from playing in the community, and drops them from its tournaments.
func (t Clubs) Bar(ctx context.Context, who access.Asker, member game.UserID) error {
	return t.moderate(ctx, who, Act{Kind: "bar", Member: member}, func(tx *core.Tx) error {
		if err := tx.SetBarred(ctx, who.Place.Community, member, true); err != nil {
			return err
		}
		cups, err := tx.Tournaments(ctx, who.Place.Community)
		if err != nil {
			return err
		}
		return tx.ReviseCups(ctx, cups, func(cup *tournament.Tournament) error {
			if !cup.Plays(member) {
				return game.ErrUnchanged
			}
			return cup.Drop(member)
		})
	})
}

// Unbar lifts a bar.
func (t Clubs) Unbar(ctx context.Context, who access.Asker, member game.UserID) error {
	return t.moderate(ctx, who, Act{Kind: "unbar", Member: member}, func(tx *core.Tx) error {
		return tx.SetBarred(ctx, who.Place.Community, member, false)
	})
}

// ResetName takes a member's custom name away. A name is the same on every server, so the front end must say whether they belong to this one.
func (t Clubs) ResetName(ctx context.Context, who access.Asker, member access.Person, belongs bool) error {
	return t.moderate(ctx, who, Act{Kind: "reset-name", Member: member.User}, func(tx *core.Tx) error {
		if !belongs {
			return errNotAMember
		}
		_, err := tx.ChangeProfile(ctx, member.At(who.Place), func(p *game.Profile) { p.Name = "" })
		return err
	})
}
