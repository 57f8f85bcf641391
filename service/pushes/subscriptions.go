// Package pushes tells the browsers that have asked for it, by Web Push, that it is their person's move.
package pushes

import (
	"cmp"
	"context"
	"crypto/subtle"
	"errors"

	"kickabout/game"
	"kickabout/kit/webpush"
	"kickabout/service/access"
	"kickabout/service/internal/core"
	"kickabout/store"
)

// Pushes keeps the subscriptions, and sends what is owed to them.
type Pushes struct{ core *core.Core }

// New returns the use cases. Nothing is sent before Run.
func New(c *core.Core) Pushes { return Pushes{c} }

var (
	errUnknownService = game.Refuse("unknown-push-service")
	errBadKeys        = game.Refuse("unreadable-request")
)

func check(s webpush.Subscription) error {
	switch err := s.Check(); {
	case errors.Is(err, webpush.ErrUnknownService):
		return errUnknownService
	case err != nil:
		return errBadKeys
	}
	return nil
}

// PublicKey returns what browsers subscribe to. The first call in any process makes the key.
func (t Pushes) PublicKey(ctx context.Context) (string, error) {
	key, err := t.core.Store.PushKey(ctx)
	if !errors.Is(err, game.ErrNotFound) {
		return key.Public, err
	}
	if key, err = webpush.NewKey(); err != nil {
		return "", err
	}
	if err := t.core.Store.AddPushKey(ctx, key); err != nil {
		return "", err
	}
	key, err = t.core.Store.PushKey(ctx) // another process may have been quicker
	return key.Public, err
}

// Subscribed reports that the asker's browser is.
func (t Pushes) Subscribed(ctx context.Context, who access.Asker) (bool, error) {
	_, err := t.core.Store.Subscription(ctx, who.Pass.SignIn)
	if errors.Is(err, game.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Wish is a browser's subscription, the language that it reads, and the page's https address.
type Wish struct {
	webpush.Subscription
	Language, Site string
}

// Subscribe stores the subscription of the asker's browser, in the place of any earlier one.
func (t Pushes) Subscribe(ctx context.Context, who access.Asker, w Wish) error {
	if err := check(w.Subscription); err != nil {
		return err
	}
	if _, err := t.core.Store.SignIn(ctx, who.Pass.SignIn); errors.Is(err, game.ErrNotFound) || !who.SignedIn() {
		return access.ErrBadPass // a link or an Activity is no browser
	}
	wanted := store.Subscription{
		Subscription: w.Subscription, SignIn: who.Pass.SignIn, Holder: who.Holder(), Language: w.Language, Site: w.Site,
	}
	if stored, _ := t.core.Store.Subscription(ctx, wanted.SignIn); stored == wanted { // as on most visits, which then write nothing
		return nil
	}
	if err := t.core.Storage.ChargeSignIn(who); err != nil {
		return err
	}
	return t.core.Update(ctx, holderLock(who.Holder()), func(tx *core.Tx) error { return tx.SaveSubscription(ctx, wanted, tx.Now.Wall) })
}

// holderLock is the one that a sign-in is ended under.
func holderLock(holder string) store.Lock { return store.UserLock(game.UserID(holder)) }

// Renew follows a browser that has replaced its subscription while no page was open. The old one's secrets prove whose it is.
func (t Pushes) Renew(ctx context.Context, old, next webpush.Subscription) error {
	if err := cmp.Or(check(old), check(next)); err != nil {
		return err
	}
	find := func(from *store.Reader) (store.Subscription, error) {
		s, err := from.SubscriptionAt(ctx, old.Endpoint)
		if errors.Is(err, game.ErrNotFound) || err == nil && subtle.ConstantTimeCompare([]byte(s.Auth), []byte(old.Auth)) == 0 {
			return s, access.ErrBadPass
		}
		return s, err
	}
	known, err := find(&t.core.Store.Reader) // a guess takes no lock
	if err != nil {
		return err
	}
	return t.core.Update(ctx, holderLock(known.Holder), func(tx *core.Tx) error {
		s, err := find(&tx.Reader)
		if err != nil {
			return err
		}
		s.Subscription = next
		return tx.SaveSubscription(ctx, s, tx.Now.Wall)
	})
}

// Unsubscribe ends the subscription of the asker's browser. To have none is no error.
func (t Pushes) Unsubscribe(ctx context.Context, who access.Asker) error {
	if subscribed, err := t.Subscribed(ctx, who); !subscribed {
		return err
	}
	return t.core.Update(ctx, holderLock(who.Holder()), func(tx *core.Tx) error { return tx.Unsubscribe(ctx, who.Pass.SignIn) })
}

// Seen notes that the asker is looking at a version of a match. None of their browsers then needs to be told of it.
func (t Pushes) Seen(ctx context.Context, who access.Asker, match game.ID, version int) error {
	owed, err := t.core.Store.PushesOwed(ctx, who.Holder(), match, version)
	if len(owed) == 0 {
		return err
	}
	return t.core.Store.RemovePushes(ctx, owed...)
}
