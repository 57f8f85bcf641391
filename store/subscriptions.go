package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"kickabout/kit/webpush"
)

// Subscription is a browser's wish to be told of its person's turns. A sign-in has at most one, which goes with it.
type Subscription struct {
	webpush.Subscription
	// SignIn is the sign-in's hash, and Holder whom that stands for.
	SignIn, Holder string
	Language, Site string
}

const (
	selectSubscription = `SELECT sign_in, holder, endpoint, p256dh, auth, language, site
		FROM subscriptions JOIN sign_ins ON hash = sign_in WHERE `
	ownSubscriptions = `SELECT endpoint, language, site, created_at
		FROM subscriptions JOIN sign_ins ON hash = sign_in WHERE holder = $1 ORDER BY created_at`
)

func scanSubscription(from row) (s Subscription, err error) {
	err = from.Scan(&s.SignIn, &s.Holder, &s.Endpoint, &s.P256dh, &s.Auth, &s.Language, &s.Site)
	return s, err
}

// Subscription returns a sign-in's.
func (r *Reader) Subscription(ctx context.Context, signIn string) (Subscription, error) {
	return scanSubscription(r.row(ctx, selectSubscription+`sign_in = $1`, signIn))
}

// SubscriptionAt returns the one with an endpoint.
func (r *Reader) SubscriptionAt(ctx context.Context, endpoint string) (Subscription, error) {
	return scanSubscription(r.row(ctx, selectSubscription+`endpoint = $1`, endpoint))
}

// SaveSubscription replaces its sign-in's, and takes the endpoint from any other sign-in. It does nothing if the sign-in is gone.
func (tx *Tx) SaveSubscription(ctx context.Context, s Subscription, now time.Time) error {
	former, err := tx.optional(ctx, `SELECT sign_in FROM subscriptions WHERE endpoint = $1 AND sign_in <> $2`, s.Endpoint, s.SignIn)
	if err == nil && former != "" {
		err = tx.Unsubscribe(ctx, former)
	}
	if err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO subscriptions (sign_in, endpoint, p256dh, auth, language, site, created_at)
		SELECT hash, $2, $3, $4, $5, $6, $7 FROM sign_ins WHERE hash = $1
		ON CONFLICT (sign_in) DO UPDATE SET endpoint = $2, p256dh = $3, auth = $4, language = $5, site = $6`,
		s.SignIn, s.Endpoint, s.P256dh, s.Auth, s.Language, s.Site, now.UnixMilli())
}

func unsubscriptionOf(signIn string) string { return "push " + hashed(signIn) }

// Unsubscribe deletes a sign-in's subscription. No restore brings it back.
func (tx *Tx) Unsubscribe(ctx context.Context, signIn string) error {
	if existed, err := tx.changed(ctx, `DELETE FROM subscriptions WHERE sign_in = $1`, signIn); !existed {
		return err
	}
	return tx.countRevocation(ctx, unsubscriptionOf(signIn))
}

// DropEndpoint deletes a subscription that its push service has ended. One that has replaced it stays.
func (s *Store) DropEndpoint(ctx context.Context, endpoint string) error {
	return s.backend.update(ctx, func(tx *Tx) error { return tx.exec(ctx, `DELETE FROM subscriptions WHERE endpoint = $1`, endpoint) })
}

// revokeSubscriptions deletes from a backup those that have been turned off since, or whose sign-in has been ended.
func (r rewind) revokeSubscriptions(ctx context.Context) error {
	if tables, err := tableNames(ctx, r.backup.runner, sqliteTables); !slices.Contains(tables, "subscriptions") {
		return err
	}
	scan := func(rows *sql.Rows, signIn *string) error { return rows.Scan(signIn) }
	all, err := collect(ctx, &r.backup.Reader, scan, `SELECT sign_in FROM subscriptions`)
	for i := 0; i < len(all) && err == nil; i++ {
		if r.since(unsubscriptionOf(all[i])) || r.since(endOf(all[i])) {
			err = r.backup.exec(ctx, `DELETE FROM subscriptions WHERE sign_in = $1`, all[i])
		}
	}
	return err
}

// PushKey returns the key that signs all pushes.
func (r *Reader) PushKey(ctx context.Context) (k webpush.Key, err error) {
	err = r.row(ctx, `SELECT private_key, public_key FROM push_keys WHERE id = 1`).Scan(&k.Private, &k.Public)
	return k, err
}

// AddPushKey stores that key, unless there is one.
func (s *Store) AddPushKey(ctx context.Context, k webpush.Key) error {
	return s.backend.update(ctx, func(tx *Tx) error {
		return tx.exec(ctx, `INSERT INTO push_keys (id, private_key, public_key) VALUES (1, $1, $2) ON CONFLICT DO NOTHING`,
			k.Private, k.Public)
	})
}
