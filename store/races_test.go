package store_test

import (
	"testing"

	"golang.org/x/sync/errgroup"

	"kickabout/e2e/fixture"
	"kickabout/store"
)

func TestLocksAreTakenInOneOrder(t *testing.T) {
	url := fixture.Postgres(t)
	b, x, y := newBench(t, url), store.UserLock("x"), store.UserLock("y")
	peer := fixture.Hold(t, url, `SELECT pg_advisory_xact_lock(hashtextextended(name, 0)) FROM unnest('{user x,user y}'::text[]) name`)
	var updates errgroup.Group
	for _, locks := range [][]store.Lock{{x, y}, {y, x}} {
		updates.Go(func() error {
			_, err := b.db.Update(t.Context(), locks, func(*store.Tx) error { return nil })
			return err
		})
	}
	if locks := peer.AwaitWaiters(2); locks != 1 {
		t.Errorf("they begin with %d different locks, and so can deadlock", locks)
	}
	peer.Release()
	fixture.Must(t, updates.Wait())
}

func TestAPeerThatFreezesInATransactionIsCutOff(t *testing.T) {
	url := fixture.Postgres(t)
	frozen, other := newBench(t, url), newBench(t, url)
	m := frozen.create()
	err := frozen.update(func(tx *store.Tx) error {
		fixture.Must(t, tx.SaveMatch(t.Context(), m, m))
		fixture.Execute(t, url, `SELECT FROM matches FOR UPDATE`) // this waits until the server has ended the transaction
		return nil
	})
	if err == nil {
		t.Error("the frozen transaction was committed")
	}
	_, err = other.move(m, "e2")
	fixture.Must(t, err)
}
