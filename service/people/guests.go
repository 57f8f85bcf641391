package people

import (
	"context"
	"errors"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Browser is one that is about to stand for someone.
type Browser struct {
	Key string
	// Device is its label in their list of sign-ins.
	Device string
}

// Enrol gives a guest an identity before anything is stored in their name, and keeps the name that they typed if they have none.
// Anyone else is returned as they are.
func (t SignIns) Enrol(ctx context.Context, who access.Asker, b Browser) (access.Asker, error) {
	if !who.Guest || b.Key == "" {
		return who, nil
	}
	name, err := game.CleanName(who.Name)
	if err == nil && !who.SignedIn() {
		who, err = t.enrol(ctx, who, b)
	}
	if err != nil || name == "" {
		return who, err
	}
	_, err = People(t).Change(ctx, who, func(p *game.Profile) {
		if p.Name == "" {
			p.Name = name
		}
	})
	return who, err
}

// enrol makes up a token that no device knows, so that any of them can be signed out.
func (t SignIns) enrol(ctx context.Context, who access.Asker, b Browser) (access.Asker, error) {
	if err := t.core.Storage.ChargeSignIn(who); err != nil {
		return who, err
	}
	r := residentOf(who)
	r.Device = b.Device
	fresh := r.signIn(b.Key, access.NewGuest("", who.Visitor).TokenHash, t.core.Now())
	var s store.SignIn
	err := t.core.Update(ctx, store.UserLock(core.Self(who)), func(tx *core.Tx) (err error) {
		if s, err = tx.SignIn(ctx, fresh.Hash); !errors.Is(err, game.ErrNotFound) { // another tab was quicker
			return err
		}
		s = fresh
		if err := takeOver(ctx, tx, who.TokenHash, s.Holder); err != nil {
			return err
		}
		return tx.AddSignIn(ctx, s)
	})
	if err != nil {
		return who, err
	}
	return admit(s, who)
}

func takeOver(ctx context.Context, tx *core.Tx, from, to string) error {
	if known, err := tx.KnowsGuest(ctx, from); err != nil || !known {
		return err
	}
	return tx.TakeOver(ctx, from, to)
}

// TakeOver gives a guest the seats that their browser holds by passes alone, as it did in earlier releases.
// Links to the seats of users, programs and other signed-in guests stay what they are.
func (t SignIns) TakeOver(ctx context.Context, who access.Asker, b Browser, passes []string) error {
	if !who.Guest || b.Key == "" {
		return nil
	}
	for _, pass := range passes {
		former, err := Passes(t).Open(ctx, pass)
		if errors.Is(err, access.ErrBadPass) || err == nil && (!former.Guest || former.Pass.SignIn != "") {
			continue
		} else if err != nil {
			return err
		}
		if who, err = t.Enrol(ctx, who, b); err != nil {
			return err
		}
		err = t.core.Update(ctx, store.Everything, func(tx *core.Tx) error { return takeOver(ctx, tx, former.TokenHash, who.TokenHash) })
		if err != nil {
			return err
		}
	}
	return nil
}

// removeIdle removes old codes, the browsers that have not been back, and a guest with the last of theirs.
func (t SignIns) removeIdle(ctx context.Context) error {
	before := t.core.Now().Add(-core.GuestsKept - time.Minute) // Open has refused them for a while, so none is just being used
	for {
		idle, err := t.core.Store.IdleSignIns(ctx, before)
		if err != nil {
			return err
		} else if len(idle) == 0 {
			return t.core.Store.RemoveCodes(ctx, t.core.Now().Add(-CodeLasts))
		}
		for _, s := range idle {
			if err := t.core.Update(ctx, store.Everything, func(tx *core.Tx) error { return expire(ctx, tx, s) }); err != nil {
				return err
			}
		}
	}
}

func expire(ctx context.Context, tx *core.Tx, s store.SignIn) error {
	if err := tx.RemoveSignIn(ctx, s.Hash); err != nil || !readResident(s).Guest {
		return err
	}
	if others, err := tx.SignInsOf(ctx, s.Holder); err != nil || len(others) > 0 {
		return err
	}
	return removeGuest(ctx, tx, s.Holder, tx.RemoveGuest)
}
