package people

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"time"

	"kickabout/game"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

const (
	// CodeLasts is how long a code can sign a browser in. It does so once.
	CodeLasts = 10 * time.Minute
	// browsersEach is how many one person has signed in. A further one ends the one that was used longest ago.
	browsersEach = 10
)

var errBadSignInCode = &game.Refusal{Code: "bad-sign-in-code", Class: game.Missing}

// SignInURL returns the link that a code is handed over in.
func SignInURL(site, code string) string { return site + "/#sign-in=" + code }

// PuzzleURL is SignInURL for a link that opens the person's puzzle as it stands.
func PuzzleURL(site string, kind game.Kind, code string) string {
	return site + "/?puzzle=" + string(kind) + "&look#sign-in=" + code
}

// Code returns one that signs another browser in as the asker. It replaces their last.
func (t SignIns) Code(ctx context.Context, who access.Asker) (string, error) {
	if core.Self(who) == "" || who.Guest && !who.SignedIn() {
		return "", access.ErrBadPass
	}
	if err := t.core.Storage.ChargeSignIn(who); err != nil {
		return "", err
	}
	code := game.NewCode().Spaced() + "-" + game.NewCode().Spaced() // twice an invitation's, since it is worth more
	s := residentOf(who).signIn(string(game.ParseCode(code)), who.Holder(), t.core.Now())
	s.Seen = time.Time{}
	return code, t.core.Update(ctx, holderLock(s.Holder), func(tx *core.Tx) error { return tx.AddSignIn(ctx, s) })
}

func (t SignIns) findCode(ctx context.Context, from *store.Reader, code string) (store.SignIn, error) {
	hash := access.HashSecret(string(game.ParseCode(code)))
	used, usedErr := from.HasEnded(ctx, hash)
	s, err := from.SignIn(ctx, hash)
	if errors.Is(err, game.ErrNotFound) || err == nil && (used || !s.Seen.IsZero() || t.core.Now().Sub(s.Issued) > CodeLasts) {
		return s, errBadSignInCode
	}
	return s, cmp.Or(err, usedErr)
}

// Whose returns whom a code, as it was typed, would sign a browser in as. The code stays good.
func (t SignIns) Whose(ctx context.Context, code string) (game.Player, error) {
	s, err := t.findCode(ctx, &t.core.Store.Reader, code)
	if err != nil {
		return game.Player{}, err
	}
	who, err := admit(s, access.Asker{})
	if err != nil {
		return game.Player{}, err
	}
	p, err := t.core.Player(ctx, who)
	return game.Player{Role: p.Role, Name: p.Name, Username: p.Username}, err
}

// Redeem uses a code up, and returns a new key for the browser that has stood for the asker until now.
// A guest who has no other device joins the guest whose code it is. Otherwise the old key goes on opening that guest.
// A browser that takes pushes goes on doing so, for whom it stands for now.
func (t SignIns) Redeem(ctx context.Context, who access.Asker, code, device string) (key string, err error) {
	if _, err := t.findCode(ctx, &t.core.Store.Reader, code); err != nil { // a guess takes no lock
		return "", err
	}
	key = rand.Text()
	return key, t.core.Update(ctx, store.Everything, func(tx *core.Tx) error {
		offer, err := t.findCode(ctx, &tx.Reader, code)
		if err != nil {
			return err
		}
		owner, err := admit(offer, who)
		if err != nil {
			return err
		}
		if err := tx.EndSignIn(ctx, offer.Hash, nil); err != nil {
			return err
		}
		subscription, err := tx.Subscription(ctx, who.Pass.SignIn)
		if err != nil && !errors.Is(err, game.ErrNotFound) {
			return err
		}
		if err := t.leaveFor(ctx, tx, who, owner); err != nil {
			return err
		}
		r := readResident(offer)
		r.Device = device
		fresh := r.signIn(key, offer.Holder, t.core.Now())
		if err := t.addBrowser(ctx, tx, owner, fresh); err != nil || subscription.Endpoint == "" {
			return err
		}
		subscription.SignIn = fresh.Hash
		return tx.SaveSubscription(ctx, subscription, tx.Now.Wall)
	})
}

// leaveFor settles what becomes of whom a browser has stood for.
func (t SignIns) leaveFor(ctx context.Context, tx *core.Tx, who, owner access.Asker) error {
	if who.Guest && who.Actor != owner.Actor {
		if browsers, err := tx.SignInsOf(ctx, who.Holder()); err != nil || !owner.Guest || len(browsers) > 1 {
			return err
		}
		if err := cmp.Or(tx.RemoveCode(ctx, who.Holder()), takeOver(ctx, tx, who.TokenHash, owner.TokenHash)); err != nil {
			return err
		}
	}
	if !who.SignedIn() {
		return nil
	}
	return endDevices(ctx, tx, who, []Device{{hash: who.Pass.SignIn}})
}

func (t SignIns) addBrowser(ctx context.Context, tx *core.Tx, owner access.Asker, s store.SignIn) error {
	devices, err := t.devices(ctx, &tx.Reader, owner)
	if err != nil {
		return err
	}
	browsers := slices.DeleteFunc(devices, func(d Device) bool { return d.Activity })
	if err := endDevices(ctx, tx, owner, browsers[min(len(browsers), browsersEach-1):]); err != nil {
		return err
	}
	return tx.AddSignIn(ctx, s)
}
