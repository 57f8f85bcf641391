package store_test

import (
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/service"
	"kickabout/service/boards"
	"kickabout/store"
)

// bench is one process's connection to a database.
type bench struct {
	*testing.T
	db *store.Store
}

func newBench(t *testing.T, url string) bench { return bench{t, fixture.Open(t, url)} }

func person(name string) game.Player {
	return game.Player{
		Role: game.Person, User: game.UserID(name), Name: name + `'); DROP TABLE seats; --ž`,
		Home: "club", Place: game.Place{Community: "club", Room: "room"},
	}
}

func (b bench) insert() (*game.Match, error) {
	p := game.Proposal{Kind: quoridor.Kind, Players: game.Players{person("x"), person("y")}, Visibility: game.Public}
	return fixture.Insert(b.Context(), b.db, game.Library{quoridor.Rules{}}, p)
}

func (b bench) create() *game.Match {
	m, err := b.insert()
	fixture.Must(b, err)
	return m
}

func (b bench) update(change func(*store.Tx) error) error {
	_, err := b.db.Update(b.Context(), nil, change)
	return err
}

func (b bench) move(m *game.Match, typed string) (*game.Match, error) {
	e := m.Edit(game.Moment{Instant: m.Started})
	fixture.Must(b, e.Play(m.Players[m.Waiting().First()].Actor(), game.Attempt{Text: typed, Version: m.Version}))
	e.Settle()
	return e.Match, b.update(func(tx *store.Tx) error { return tx.SaveMatch(b.Context(), m, e.Match) })
}

// TestContract holds both databases to the same promises.
func TestContract(t *testing.T) {
	for name, promise := range map[string]func(a, b bench){
		"a match reads back whole":         readsBack,
		"an outdated write is refused":     outdatedIsRefused,
		"a failed transaction leaves none": rollsBack,
		"a due match is claimed once":      claimedOnce,
		"downtime is shared":               sharedDowntime,
		"waits and tallies are shared":     sharedLedger,
	} {
		t.Run(name, func(t *testing.T) {
			fixture.EachDatabase(t, func(t *testing.T, url string) { promise(newBench(t, url), newBench(t, url)) })
		})
	}
}

func readsBack(a, b bench) {
	want, err := a.move(a.create(), "e3h")
	fixture.Must(a, err)
	got, err := b.db.Match(b.Context(), want.ID)
	fixture.Must(a, err)
	if got.Seed != want.Seed || got.Deadline != want.Deadline || got.Due != want.Due || !slices.Equal(got.Players, want.Players) ||
		!slices.Equal(got.Log, want.Log) {
		a.Errorf("%+v\nreads back as\n%+v", want, got)
	}
	if _, err := b.db.Match(b.Context(), "absent"); !errors.Is(err, game.ErrNotFound) {
		a.Error(err)
	}
	for _, listing := range []store.Listing{store.OwnLive, store.Lobby, store.Managed, store.Published, store.OwnHistory} {
		ids, _, err := b.db.Find(b.Context(), store.Query{Listing: listing, User: "y", Community: "club", Limit: 5})
		if err != nil || slices.Contains(ids, want.ID) == (listing == store.OwnHistory) {
			a.Errorf("listing %d: %v, %v", listing, ids, err)
		}
	}
}

func outdatedIsRefused(a, b bench) {
	m := a.create()
	_, err := a.move(m, "e2")
	fixture.Must(a, err)
	if _, err := b.move(m, "d1"); !errors.Is(err, store.ErrOutdated) {
		a.Errorf("the second move: %v", err)
	}
}

func rollsBack(a, b bench) {
	fixture.Together(20, func(i int) {
		user, outcome := game.UserID(rune('a'+i)), []error{nil, game.ErrBusy}[i%2]
		err := a.update(func(tx *store.Tx) error { return errors.Join(tx.SaveNote(a.Context(), user, "topic", "kept"), outcome) })
		if note, _ := b.db.Note(b.Context(), user, "topic"); !errors.Is(err, outcome) || (note == "kept") != (outcome == nil) {
			a.Errorf("%v, with the note %q", err, note)
		}
	})
}
func claimedOnce(a, b bench) {
	var due game.Instant
	for range 20 {
		due = a.create().Due
	}
	var claimed atomic.Int64
	fixture.Together(8, func(i int) {
		ids, err := []bench{a, b}[i%2].db.ClaimDue(a.Context(), due, due+100, 4)
		if claimed.Add(int64(len(ids))); err != nil {
			a.Error(err)
		}
	})
	if again, err := b.db.ClaimDue(a.Context(), due+100, due+200, 50); err != nil || claimed.Load() != 20 || len(again) != 20 {
		a.Errorf("%d claims, and %d once the lease was over: %v", claimed.Load(), len(again), err)
	}
}

func sharedDowntime(a, b bench) {
	now := time.UnixMilli(1e12)
	for i, want := range []time.Duration{0, 0, time.Hour} {
		at := now.Add([]time.Duration{0, time.Second, time.Second + time.Hour}[i])
		if down, err := []bench{a, b}[i%2].db.Beat(a.Context(), at, time.Minute); err != nil || down != want {
			a.Errorf("call %d: down %v, %v", i, down, err)
		}
	}
}

func sharedLedger(a, b bench) {
	now, quotas := time.UnixMilli(1e12), [2]boards.Quota{}
	for i, process := range []bench{a, b} {
		quotas[i] = service.New(service.Config{Store: process.db}).Quota
	}
	for i, want := range []int{2, 4, 2} {
		at := now.Add([]time.Duration{0, time.Minute, time.Hour}[i])
		if sum, err := quotas[i%2].Tally(a.Context(), "refused", 2, at, 10*time.Minute); sum != want {
			a.Errorf("call %d: %d, %v", i, sum, err)
		}
	}
	fixture.Must(a, quotas[0].Postpone(a.Context(), map[string]time.Time{"long": now.Add(time.Hour), "short": now.Add(time.Second)}, now))
	waits, err := quotas[1].Waits(a.Context(), now.Add(time.Minute))
	fixture.Must(a, err)
	if left, err := quotas[1].ClaimWait(a.Context(), "long", now, time.Second); len(waits) != 1 || left < time.Hour {
		a.Errorf("%v, with %v left: %v", waits, left, err)
	}
}
