package store_test

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"kickabout/e2e/fixture"
	"kickabout/game"
	"kickabout/game/quoridor"
	"kickabout/store"
)

// meddler is a store whose transactions can be watched and spoiled.
type meddler struct {
	*store.Store
	wrap func(game.Tx) game.Tx
}

func (m meddler) UpdateLocking(ctx context.Context, locks []game.Lock, change func(game.Tx) error) error {
	return m.Store.UpdateLocking(ctx, locks, func(tx game.Tx) error { return change(m.wrap(tx)) })
}

func (b bench) meddling(wrap func(game.Tx) game.Tx) *game.Service {
	config := b.service.Config
	config.Store = meddler{b.db, wrap}
	return game.NewService(config)
}

func (b bench) cup(entrants int) *game.Tournament {
	t, err := b.service.CreateTournament(b.Context(), game.Tournament{Kind: quoridor.Kind, Place: person("").Place, Host: "0"})
	for i := 0; i < entrants && err == nil; i++ {
		t, err = b.service.SignUp(b.Context(), t.ID, person(strconv.Itoa(i)))
	}
	if err == nil && entrants > 0 {
		t, err = b.service.StartTournament(b.Context(), t.ID, "0", false)
	}
	fixture.Must(b, err)
	return t
}

// dawdler reads slowly, so that transactions overlap.
type dawdler struct{ game.Tx }

func (d dawdler) Standing(ctx context.Context, l game.Ladder, u game.UserID) (game.Standing, error) {
	defer time.Sleep(10 * time.Millisecond)
	return d.Tx.Standing(ctx, l, u)
}

func (d dawdler) Club(ctx context.Context, c game.Community) (game.Club, error) {
	defer time.Sleep(10 * time.Millisecond)
	return d.Tx.Club(ctx, c)
}

// noDeadlocks counts transactions, since PostgreSQL breaks a deadlock by having one run again.
func noDeadlocks(a, _ bench) {
	x, y := person("x"), person("y")
	matches := []*game.Match{a.contest(a.create(quoridor.Kind, x, y)), a.contest(a.create(quoridor.Kind, y, x))}
	var transactions atomic.Int64
	together(4, func(i int) {
		service := a.meddling(func(tx game.Tx) game.Tx {
			transactions.Add(1)
			return dawdler{tx}
		})
		var err error
		if i < 2 {
			_, err = service.Resign(a.Context(), matches[i].ID, x.Actor())
		} else {
			_, err = service.Create(a.Context(), game.Proposal{Kind: quoridor.Kind, Players: matches[i-2].Players})
		}
		if err != nil {
			a.Error(err)
		}
	})
	if s, err := a.db.Standing(a.Context(), game.Ladder{Kind: quoridor.Kind}, "y"); transactions.Load() != 4 || s.Wins != 2 {
		a.Errorf("%d transactions, %d wins: %v", transactions.Load(), s.Wins, err)
	}
}

func cupsAreCapped(a, b bench) {
	var made atomic.Int64
	together(16, func(i int) {
		_, err := []bench{a, b}[i%2].service.CreateTournament(a.Context(), game.Tournament{Kind: quoridor.Kind, Place: person("").Place})
		if err == nil {
			made.Add(1)
		} else if !errors.Is(err, game.ErrTooManyTournaments) {
			a.Error(err)
		}
	})
	if made.Load() != 5 {
		a.Errorf("%d were made", made.Load())
	}
}

// saboteur fails the second match that is saved.
type saboteur struct {
	game.Tx
	saved *int
}

func (s saboteur) SaveMatch(ctx context.Context, before, m *game.Match) error {
	if *s.saved++; *s.saved == 2 {
		return errors.New("the disk is full")
	}
	return s.Tx.SaveMatch(ctx, before, m)
}

func cancelIsAllOrNothing(a, b bench) {
	cup, saved := a.cup(4), 0
	unfinished := func(cups, matches int) {
		a.Helper()
		ids, err := b.db.Tournaments(a.Context(), "club")
		fixture.Must(a, err)
		if _, n, err := b.db.Find(a.Context(), game.Query{Shelf: game.Managed, Community: "club"}); len(ids) != cups || n != matches {
			a.Errorf("%d cups and %d matches are unfinished: %v", len(ids), n, err)
		}
	}
	failing := a.meddling(func(tx game.Tx) game.Tx { return saboteur{tx, &saved} })
	if _, err := failing.CancelTournament(a.Context(), cup.ID, "club", "", true); err == nil {
		a.Error("it went through")
	}
	unfinished(1, 2)
	_, err := a.service.CancelTournament(a.Context(), cup.ID, "club", "", true)
	fixture.Must(a, err)
	unfinished(0, 0)
}

func quickSettingsAllHold(a, b bench) {
	rolling := person("x")
	rolling.Taste.AutoRoll = true // for this match alone
	m := a.create(quoridor.Kind, rolling, person("y"))
	changes := []func(*game.Profile){
		func(p *game.Profile) { p.Language = "sl" }, func(p *game.Profile) { p.Shirt = "red" },
		func(p *game.Profile) { p.FastAI = true }, func(p *game.Profile) { p.Name = "X" },
	}
	together(len(changes), func(i int) {
		_, err := []bench{a, b}[i%2].service.ChangeProfile(a.Context(), "x", func(p *game.Profile) {
			time.Sleep(10 * time.Millisecond)
			changes[i](p)
		})
		if err != nil {
			a.Error(err)
		}
	})
	stored, err := b.db.Profile(a.Context(), "x")
	if want := (game.Profile{Name: "X", Language: "sl", Taste: game.Preferences{Shirt: "red", FastAI: true}}); stored != want {
		a.Errorf("%+v, %v", stored, err)
	}
	m, err = b.service.Match(a.Context(), m.ID)
	if fixture.Must(a, err); m.Players[0].Taste != (game.Preferences{Shirt: "red", FastAI: true, AutoRoll: true}) {
		a.Errorf("the match has %+v", m.Players[0].Taste)
	}
}

func theClockStandsInAnOutage(a, _ bench) {
	now, reachable, config := time.Now(), true, a.service.Config
	config.Now = func() time.Time { return now }
	a.service = game.NewService(config)
	a.service.PauseUnless(func() bool { return reachable })
	fixture.Must(a, a.service.Begin(a.Context()))
	m := a.create(quoridor.Kind, person("x"), person("y"))

	now, reachable = now.Add(time.Hour), false
	m, err := a.move(m, 0, "e2")
	fixture.Must(a, err)
	now, reachable = now.Add(time.Hour), true
	fixture.Must(a, a.service.Begin(a.Context()))
	if left := a.service.Wall(m.Deadline).Sub(now); (left - m.TurnTime).Abs() > time.Second {
		a.Errorf("%v are left of %v", left, m.TurnTime)
	}
	m, err = a.move(m, 1, "e8")
	if fixture.Must(a, err); m.Log[1].At < m.Log[0].At || m.Log[1].At > time.Second {
		a.Errorf("the log is %+v", m.Log)
	}
}

func TestAPeerThatFreezesInATransactionIsCutOff(t *testing.T) {
	url := fixture.Postgres(t)
	frozen, other := newBench(t, url), newBench(t, url)
	m := frozen.create(quoridor.Kind, person("x"), person("y"))
	holding, thaw := make(chan struct{}), make(chan struct{})
	together(2, func(i int) {
		if i == 0 {
			err := frozen.db.Update(t.Context(), func(tx game.Tx) error {
				err := tx.SaveMatch(t.Context(), m, m)
				close(holding)
				<-thaw
				return err
			})
			if err == nil {
				t.Error("the frozen transaction was committed")
			}
			return
		}
		defer close(thaw)
		<-holding
		_, err := other.service.Resign(t.Context(), m.ID, m.Players[0].Actor())
		for tries := 0; err != nil && tries < 3; tries++ {
			_, err = other.service.Resign(t.Context(), m.ID, m.Players[0].Actor())
		}
		if err != nil {
			t.Error(err)
		}
	})
}

func TestALockedMatchHoldsUpNoOtherClock(t *testing.T) {
	url := fixture.Postgres(t)
	b := newBench(t, url)
	stuck, free := b.create(quoridor.Kind, person("x"), person("y")), b.create(quoridor.Kind, person("v"), person("w"))
	peer, err := pgx.Connect(t.Context(), url)
	fixture.Must(t, err)
	defer func() { fixture.Must(t, peer.Close(t.Context())) }()
	_, err = peer.Exec(t.Context(), `SELECT pg_advisory_lock(hashtextextended($1, 0))`, string(stuck.ID))
	fixture.Must(t, err)

	config := b.service.Config
	config.Now = func() time.Time { return time.Now().Add(48 * time.Hour) }
	fixture.Must(t, game.NewService(config).RunDue(t.Context()))
	live, _, err := b.db.Find(t.Context(), game.Query{Shelf: game.Managed, Community: "club", Limit: 5})
	if !slices.Equal(live, []game.ID{stuck.ID}) {
		t.Errorf("%v are left, and %s was free to end: %v", live, free.ID, err)
	}
}
